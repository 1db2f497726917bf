package ssautil

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// Field returns the field that a FieldAddr or Field instruction selects; nil behind a type parameter.
func Field(v ssa.Value) *types.Var {
	var holder types.Type
	var index int
	switch v := v.(type) {
	case *ssa.FieldAddr:
		holder, index = Elem(v.X.Type()), v.Field
	case *ssa.Field:
		holder, index = v.X.Type(), v.Field
	default:
		return nil
	}
	if fields, ok := holder.Underlying().(*types.Struct); ok {
		return fields.Field(index)
	}
	return nil
}

// Elem returns what t points to, or t if it is no pointer.
func Elem(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// IsStruct reports whether t is a struct.
func IsStruct(t types.Type) bool {
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

// IsString reports whether t is a string, of any name.
func IsString(t types.Type) bool { return IsBasic(t, types.IsString) }

// IsBasic reports whether t is a basic type of some sorts, of any name.
func IsBasic(t types.Type, sorts types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&sorts != 0
}

// IsBool reports whether t is a boolean type, of any name.
func IsBool(t types.Type) bool { return IsBasic(t, types.IsBoolean) }

// SliceElem returns the type of a slice's elements, or nil if t is none.
func SliceElem(t types.Type) types.Type {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return slice.Elem()
	}
	return nil
}

// IsAny reports whether t is the empty interface.
func IsAny(t types.Type) bool {
	iface, ok := types.Unalias(t).(*types.Interface)
	return ok && iface.Empty()
}

// IsFunc reports whether t is a func.
func IsFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// PointsToVariable reports whether t is a pointer to something other than a struct.
func PointsToVariable(t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	return ok && !IsStruct(pointer.Elem())
}

// TypeName returns the declaration of the named type that t is or points to, or nil.
func TypeName(t types.Type) *types.TypeName {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// IsType reports whether t is, or points to, the named type of the package at path.
func IsType(t types.Type, path, name string) bool {
	obj := TypeName(t)
	return obj != nil && obj.Name() == name && obj.Pkg() != nil && obj.Pkg().Path() == path
}

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is the error interface.
func IsError(t types.Type) bool { return types.Unalias(t) == errorType }

// Method returns the method of t with a name, in its generic form; or nil. pkg qualifies an unexported name.
func Method(t types.Type, pkg *types.Package, name string) *types.Func {
	found, _, _ := types.LookupFieldOrMethod(t, false, pkg, name)
	if method, ok := found.(*types.Func); ok {
		return method.Origin()
	}
	return nil
}

// IsAbstract reports whether obj is a method of an interface.
func IsAbstract(obj types.Object) bool {
	fn, ok := obj.(*types.Func)
	return ok && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type())
}
