package bodies

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Much of a large module is generated code and tests that have nothing to do
// with a database. Their bodies are left out of the SSA; a call to one is then
// a call to unknown code, about which no rule assumes anything.

// bodiesThatMatter returns the functions to read, in source order.
func (p *Package) bodiesThatMatter(pass *analysis.Pass, files source.Files) []*ast.FuncDecl {
	doubtful, unread := map[types.Object]*ast.FuncDecl{}, map[*ast.FuncDecl]bool{}
	var mattering []ast.Node
	tests := testReader{pass.TypesInfo, p.ReachesDriver, map[typeAtDepth]bool{}}
	for _, file := range files {
		for _, fn := range horizon.Boilerplate(file.File) {
			unread[fn] = true
		}
		generated := file.Generated && !p.ReachesDriver
		test := strings.HasSuffix(file.Path(), "_test.go") && !importsDriver(file.File)
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			switch {
			case !ok || fn.Body == nil || unread[fn]:
			case generated && !passesWork(pass.TypesInfo.Defs[fn.Name].(*types.Func).Signature()):
				doubtful[pass.TypesInfo.Defs[fn.Name]] = fn
			case test && !tests.mayObtain(fn):
				doubtful[pass.TypesInfo.Defs[fn.Name]] = fn
			case test:
				mattering = append(mattering, fn)
			}
		}
	}
	acquitHelpers(pass.TypesInfo, mattering, doubtful)
	var bodies []*ast.FuncDecl
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && !unread[fn] && doubtful[pass.TypesInfo.Defs[fn.Name]] == nil && !p.refuses(fn, file, pass.TypesInfo) {
				bodies = append(bodies, fn)
			}
		}
	}
	return bodies
}

// acquitHelpers takes out of doubt what some tests call, at any depth: a helper may cancel, or end the test.
func acquitHelpers(info *types.Info, tests []ast.Node, doubtful map[types.Object]*ast.FuncDecl) {
	for pending := tests; len(pending) > 0; pending = pending[1:] {
		for node := range ast.Preorder(pending[0]) {
			if name, ok := node.(*ast.Ident); ok {
				if helper, ok := info.Uses[name].(*types.Func); ok && doubtful[helper.Origin()] != nil {
					pending = append(pending, doubtful[helper.Origin()])
					delete(doubtful, helper.Origin())
				}
			}
		}
	}
}

// maxBranches is where building one function's SSA, which is quadratic in them, passes a few seconds.
const maxBranches = 10_000

// refuses reports whether a function is too large, and records that if anything could be reported in it.
func (p *Package) refuses(fn *ast.FuncDecl, file *source.File, info *types.Info) bool {
	if fn.End()-fn.Pos() < maxBranches {
		return false
	}
	branches := 0
	for node := range ast.Preorder(fn.Body) {
		switch node.(type) {
		case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.CaseClause, *ast.CommClause:
			branches++
		}
	}
	if branches <= maxBranches {
		return false
	}
	p.Refused = append(p.Refused, info.Defs[fn.Name].(*types.Func))
	if !file.Generated {
		p.Add(fn.Name.Pos(), "%s has %d branches, and pgxlint follows at most %d in one function", fn.Name, branches, maxBranches)
	}
	return true
}

// passesWork reports whether a function takes or returns a context or a func.
func passesWork(sig *types.Signature) bool {
	return slices.ContainsFunc(slices.Concat(slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())), func(v *types.Var) bool {
		return ssautil.IsFunc(v.Type()) || model.IsContext(v.Type())
	})
}

func importsDriver(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return horizon.IsDriver(strings.Trim(spec.Path.Value, `"`)) })
}
