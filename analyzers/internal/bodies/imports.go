package bodies

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

// declareImports gives the program each import with only the functions and
// variables that the package names. Left to itself, ssa would declare every
// member of every import anew for each package, which costs as much as building.
func declareImports(prog *ssa.Program, pass *analysis.Pass) {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	decls := map[*types.Package][]ast.Decl{}
	seen := map[types.Object]bool{}
	for name, obj := range pass.TypesInfo.Uses {
		if pkg := obj.Pkg(); pkg == nil || pkg == pass.Pkg || obj.Parent() != pkg.Scope() || seen[obj] {
			continue
		}
		seen[obj], info.Defs[name] = true, obj
		switch obj.(type) {
		case *types.Func:
			decls[obj.Pkg()] = append(decls[obj.Pkg()], &ast.FuncDecl{Name: name, Type: &ast.FuncType{}})
		case *types.Var:
			decls[obj.Pkg()] = append(decls[obj.Pkg()], &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}})
		}
	}
	for _, imported := range pass.Pkg.Imports() {
		if decls[imported] == nil {
			decls[imported] = []ast.Decl{}
		}
	}
	for imported, list := range decls {
		prog.CreatePackage(imported, []*ast.File{{Decls: list}}, info, true)
	}
}
