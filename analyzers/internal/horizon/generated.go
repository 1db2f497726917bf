package horizon

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// Boilerplate returns the functions of a file that are never read: those that a generator has written to encode
// messages or to render pages, unless they pass on a context or a func. Syntax alone tells, so a driver need not type-check them.
func Boilerplate(file *ast.File) (functions []*ast.FuncDecl) {
	isRuntime := func(spec *ast.ImportSpec) bool { return model.IsCodecOrTemplate(strings.Trim(spec.Path.Value, `"`)) }
	if !ast.IsGenerated(file) || !slices.ContainsFunc(file.Imports, isRuntime) {
		return nil
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && !spellsWork(fn.Type) {
			functions = append(functions, fn)
		}
	}
	return functions
}

func spellsWork(signature *ast.FuncType) bool {
	for node := range ast.Preorder(signature) {
		name, isName := node.(*ast.Ident)
		if _, isFunc := node.(*ast.FuncType); isFunc && node != signature || isName && strings.HasSuffix(name.Name, "Context") {
			return true
		}
	}
	return false
}
