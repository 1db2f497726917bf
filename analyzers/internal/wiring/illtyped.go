package wiring

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
)

// filledByIllTyped returns the ports that code which does not type-check may put a value in: those
// that it names, or whose variables or functions it names, unless it is only to call a method.
func filledByIllTyped(illTyped []ast.Node, info *types.Info) []string {
	filled := map[string]bool{}
	var note func(types.Type)
	note = func(t types.Type) {
		if calls.IsPort(t) {
			filled[calls.TypeHolder(t).Type] = true
		}
		switch t := types.Unalias(t).(type) {
		case *types.Signature:
			for param := range t.Params().Variables() {
				note(param.Type())
			}
		case interface{ Elem() types.Type }:
			note(t.Elem())
		}
	}
	for _, code := range illTyped {
		receivers := map[*ast.Ident]bool{}
		for node := range ast.Preorder(code) {
			switch node := node.(type) {
			case *ast.SelectorExpr:
				if field, ok := node.X.(*ast.SelectorExpr); ok {
					receivers[field.Sel] = true
				} else if name, ok := node.X.(*ast.Ident); ok {
					receivers[name] = true
				}
			case *ast.CompositeLit: // its fields need not be named
				if t := info.TypeOf(node); t != nil && len(node.Elts) > 0 {
					if fields, ok := t.Underlying().(*types.Struct); ok {
						for field := range fields.Fields() {
							note(field.Type())
						}
					}
				}
			case *ast.Ident:
				if obj := info.Uses[node]; obj != nil && !receivers[node] {
					note(obj.Type())
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(filled))
}
