package horizon

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// IllTyped returns the functions (*ast.FuncDecl) and the variables with values (*ast.ValueSpec) that do not
// type-check, and the text that is no declaration (*ast.BadDecl), in the order of the source.
//
// The errors alone cannot tell. The type checker reports none for code that stands on a missing
// package or an invalid type, and gopls withholds those of a file that has a syntax error.
func IllTyped(files []*ast.File, info *types.Info, errs []types.Error) (found []ast.Node) {
	faults := make([]token.Pos, len(errs))
	for i, err := range errs {
		faults[i] = err.Pos
	}
	slices.Sort(faults)
	isIll := func(code ast.Node) bool {
		i, _ := slices.BinarySearch(faults, code.Pos())
		return i < len(faults) && faults[i] < code.End() || !isTyped(code, info)
	}
	for _, file := range files {
		for i, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.BadDecl:
				found = append(found, decl)
			case *ast.FuncDecl:
				if isCutShort(decl, file.Decls[i+1:]) || isIll(decl) {
					found = append(found, decl)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Values) > 0 && isIll(spec) {
						found = append(found, spec)
					}
				}
			}
		}
	}
	return found
}

// isCutShort recognises a body with a brace too few, and one with a brace too many, whose rest is no declaration.
func isCutShort(fn *ast.FuncDecl, following []ast.Decl) bool {
	if len(following) > 0 {
		if _, stray := following[0].(*ast.BadDecl); stray {
			return true
		}
	}
	return fn.Body != nil && !fn.Body.Rbrace.IsValid()
}

func isTyped(code ast.Node, info *types.Info) bool {
	for node := range ast.Preorder(code) {
		switch node := node.(type) {
		case *ast.BadExpr, *ast.BadStmt, *ast.BadDecl:
			return false
		case *ast.Ident:
			if !isResolved(node, info) {
				return false
			}
		case *ast.CallExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.SliceExpr,
			*ast.StarExpr, *ast.UnaryExpr, *ast.BinaryExpr, *ast.CompositeLit, *ast.FuncLit:
			if value, ok := info.Types[node.(ast.Expr)]; !ok || !value.IsBuiltin() && !isValid(value.Type) {
				return false
			}
		}
	}
	return true
}

func isResolved(name *ast.Ident, info *types.Info) bool {
	obj, known := info.Uses[name]
	if !known {
		obj, known = info.Defs[name]
	}
	switch obj.(type) {
	case nil: // as for the variable of a type switch
		return known || name.Name == "_"
	case *types.PkgName, *types.Label, *types.Builtin:
		return true
	}
	return isValid(obj.Type())
}

// isValid does not look into structs and interfaces: code may use one and leave its invalid members alone.
func isValid(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case nil:
		return false
	case *types.Map:
		return isValid(t.Key()) && isValid(t.Elem())
	case interface{ Elem() types.Type }:
		return isValid(t.Elem())
	case *types.Signature:
		return isValid(t.Params()) && isValid(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			if !isValid(v.Type()) {
				return false
			}
		}
		return true
	default:
		return t.Underlying() != types.Typ[types.Invalid]
	}
}
