package bodies

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// A builder makes the SSA of a package with a choice of its bodies.
type builder struct {
	pass  *analysis.Pass
	files source.Files
}

func (b builder) build(bodies []*ast.FuncDecl) (built *ssa.Package, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	wanted := make(map[*ast.FuncDecl]bool, len(bodies))
	for _, fn := range bodies {
		wanted[fn] = true
	}
	info := *b.pass.TypesInfo
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		file := b.files.At(init.Rhs.Pos())
		return file == nil || file.IsIllTyped(init.Rhs.Pos())
	})
	info.FileVersions = map[*ast.File]string{}
	var files []*ast.File
	for _, whole := range b.pass.Files {
		if file := b.files.At(whole.Package); file != nil {
			reduced := b.reduce(*file.File, wanted)
			files, info.FileVersions[reduced] = append(files, reduced), b.pass.TypesInfo.FileVersions[whole]
		}
	}
	prog := ssa.NewProgram(b.pass.Fset, ssa.BareInits)
	declareImports(prog, b.pass)
	built = prog.CreatePackage(b.pass.Pkg, files, &info, false)
	built.Build()
	return built, nil
}

// reduce takes the other functions' bodies from a file, and the declarations that the type checker
// has rejected, as it does the second of a name.
func (b builder) reduce(file ast.File, wanted map[*ast.FuncDecl]bool) *ast.File {
	decls := file.Decls
	file.Decls = make([]ast.Decl, 0, len(decls))
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if wanted[decl] {
				file.Decls = append(file.Decls, decl)
			} else if !b.isRejected(decl.Name) {
				file.Decls = append(file.Decls, source.WithoutBody(decl))
			}
		case *ast.GenDecl:
			file.Decls = append(file.Decls, &ast.GenDecl{Tok: decl.Tok, Specs: b.accepted(decl.Specs)})
		}
	}
	return &file
}

func (b builder) accepted(specs []ast.Spec) []ast.Spec {
	return slices.DeleteFunc(slices.Clone(specs), func(spec ast.Spec) bool {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			return b.isRejected(spec.Name)
		case *ast.ValueSpec:
			return slices.ContainsFunc(spec.Names, b.isRejected)
		}
		return false
	})
}

func (b builder) isRejected(name *ast.Ident) bool { return b.pass.TypesInfo.Defs[name] == nil }
