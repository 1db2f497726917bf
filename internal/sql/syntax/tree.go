package syntax

import (
	"reflect"

	"github.com/sqlc-dev/oliphant/ast"
)

// Inspect calls visit for each node at or below root, and goes below those for which it returns true.
func Inspect(root *ast.Node, visit func(*ast.Node) bool) {
	walk(reflect.ValueOf(root), func(part reflect.Value) bool {
		return part.Type() != nodeType || visit(part.Interface().(*ast.Node))
	})
}

var nodeType = reflect.TypeFor[*ast.Node]()

func walk(part reflect.Value, visit func(reflect.Value) bool) {
	switch part.Kind() {
	case reflect.String:
		visit(part)
	case reflect.Pointer, reflect.Interface:
		if !part.IsNil() && !isRepeated(part) && visit(part) {
			walk(part.Elem(), visit)
		}
	case reflect.Slice:
		for i := range part.Len() {
			walk(part.Index(i), visit)
		}
	case reflect.Struct:
		for i := range part.NumField() { //nolint:modernize // Fields also builds a description of each, which is slow
			if field := part.Field(i); field.CanInterface() {
				walk(field, visit)
			}
		}
	default:
	}
}

var assignmentType = reflect.TypeFor[*ast.MultiAssignRef]()

// isRepeated reports whether a part is a later column's of SET (a, b) = ..., which all share one source.
func isRepeated(part reflect.Value) bool {
	return part.Type() == assignmentType && part.Interface().(*ast.MultiAssignRef).Colno > 1
}

// Names returns the parts of a dotted name or a list of names. Any other part, such as *, is "".
func Names(parts []*ast.Node) []string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.GetString_().GetSval()
	}
	return names
}

// Qualified returns the last two parts of a dotted name.
func Qualified(parts []*ast.Node) (qualifier, name string) {
	if n := len(parts); n > 1 {
		qualifier = parts[n-2].GetString_().GetSval()
	}
	if n := len(parts); n > 0 {
		name = parts[n-1].GetString_().GetSval()
	}
	return qualifier, name
}

// HasHole reports whether some name at or below a node is not known.
func HasHole(root *ast.Node) (found bool) {
	walk(reflect.ValueOf(root), func(part reflect.Value) bool {
		found = found || part.Kind() == reflect.String && IsHole(part.String())
		return !found
	})
	return found
}
