// Package cgo makes files that import "C" type-check as they lie on disk.
// Each C.name becomes the identifier _Cname, of the same length, and one more
// file declares those.
package cgo

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// The prefixes make unexported names that no programmer would choose.
const (
	prefix        = "_C"
	pointerPrefix = "_1" // of a function that is not called
	errnoPrefix   = "_2" // of a call that yields errno too
)

// A role is how a name is used. Of several, the greatest tells what the name is.
type role int

const (
	value role = iota
	callee
	typeName
)

// Names are the identifiers that stand for C in a package.
type Names struct {
	roles    map[string]role
	uncalled map[string][]*ast.Ident
}

// Len returns how many there are.
func (names Names) Len() int { return len(names.roles) }

// Rewrite replaces each C.name in files, and returns the names.
func Rewrite(files []*ast.File) Names {
	names := Names{map[string]role{}, map[string][]*ast.Ident{}}
	for _, file := range files {
		if !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
			continue
		}
		var withErrno ast.Expr
		astutil.Apply(file, func(c *astutil.Cursor) bool {
			if call := pairedCall(c.Node()); call != nil {
				withErrno = call.Fun
			}
			if selector, ok := c.Node().(*ast.SelectorExpr); ok && isIdent(selector.X, "C") {
				name := prefix + selector.Sel.Name
				if selector == withErrno {
					name = errnoPrefix + selector.Sel.Name
				}
				ident, use := &ast.Ident{NamePos: selector.Pos(), Name: name}, roleAt(c)
				if names.roles[name] = max(names.roles[name], use); use != callee {
					names.uncalled[name] = append(names.uncalled[name], ident)
				}
				c.Replace(ident)
			}
			return true
		}, nil)
	}
	return names
}

// pairedCall returns the call in "a, b = f()", or nil.
func pairedCall(node ast.Node) (call *ast.CallExpr) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if len(node.Lhs) == 2 && len(node.Rhs) == 1 {
			call, _ = node.Rhs[0].(*ast.CallExpr)
		}
	case *ast.ValueSpec:
		if len(node.Names) == 2 && len(node.Values) == 1 {
			call, _ = node.Values[0].(*ast.CallExpr)
		}
	}
	return call
}

func roleAt(c *astutil.Cursor) role {
	switch parent := c.Parent().(type) {
	case *ast.StarExpr, *ast.MapType, *ast.ChanType:
		return typeName
	case *ast.CallExpr:
		if c.Name() == "Fun" {
			return callee
		}
		if isIdent(parent.Fun, "new") {
			return typeName
		}
	}
	if c.Name() == "Type" || c.Name() == "Elt" {
		return typeName
	}
	return value
}

func isIdent(expr ast.Expr, name string) bool {
	ident, ok := expr.(*ast.Ident)
	return ok && ident.Name == name
}
