package symbolic

import (
	"go/types"
	"reflect"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Type is what a driver's Scan sees of a Go type.
type Type struct {
	Name     string
	Class    Class
	Named    bool // by the user or a library, so that it may be registered with the driver
	Scanner  bool // it stores a column by itself
	TakesRow bool // it stores a whole row by itself
	Param    int  // for a type parameter; counts from 1
	Elem     *Type
	Fields   []Field // of a struct, as deep as they can stand for columns
}

// A Class is the types that a driver scans alike. The zero Class is any other.
type Class uint8

// The classes.
const (
	String Class = iota + 1
	Bool
	Integer
	Float
	Duration
	Time
	Bytes
	Array
	Slice
	Pointer
	Struct
	Map
)

// A Field is one that reflection can set, or an embedded one.
type Field struct {
	Name     string
	Column   string // that its tag names
	Tagged   bool
	Embedded bool
	Type     Type
}

// maxTypeDepth is enough for a pointer to a slice of pointers to a struct with several levels of embedding.
const maxTypeDepth = 10

// TypeOf describes a type.
func TypeOf(t types.Type) Type { return describe(t, maxTypeDepth, true) }

func describe(t types.Type, depth int, withFields bool) Type {
	t = types.Unalias(t)
	described := Type{Name: types.TypeString(t, (*types.Package).Name)}
	if param, ok := t.(*types.TypeParam); ok {
		described.Param = param.Index() + 1
		return described
	}
	if depth == 0 {
		return described
	}
	if _, described.Named = t.(*types.Named); described.Named || ssautil.IsStruct(t) {
		described.Scanner, described.TakesRow = model.IsScanner(types.NewPointer(t)), ssautil.Method(types.NewPointer(t), nil, "ScanRow") != nil
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		described.Class, described.Elem = Pointer, new(describe(u.Elem(), depth-1, withFields))
	case *types.Slice:
		if described.Class, described.Elem = Slice, new(describe(u.Elem(), depth-1, withFields)); types.Identical(u.Elem(), types.Typ[types.Byte]) {
			described.Class = Bytes
		}
	case *types.Struct:
		if described.Class = Struct; model.IsTime(t) {
			described.Class, described.Named = Time, false
		} else if withFields {
			described.Fields = fieldsOf(u, depth-1)
		}
	default:
		if described.Class = classOf(u); model.IsDuration(t) {
			described.Class, described.Named = Duration, false
		}
	}
	return described
}

func classOf(underlying types.Type) Class {
	switch underlying.(type) {
	case *types.Array:
		return Array
	case *types.Map:
		return Map
	}
	switch {
	case ssautil.IsString(underlying):
		return String
	case ssautil.IsBool(underlying):
		return Bool
	case ssautil.IsBasic(underlying, types.IsInteger):
		return Integer
	case ssautil.IsBasic(underlying, types.IsFloat):
		return Float
	}
	return 0
}

func fieldsOf(fields *types.Struct, depth int) (described []Field) {
	for i := range fields.NumFields() {
		field := fields.Field(i)
		tag, tagged := reflect.StructTag(fields.Tag(i)).Lookup("db")
		column, _, _ := strings.Cut(tag, ",")
		if field.Embedded() || field.Exported() && column != "-" {
			isFlattened := field.Embedded() || tagged && column == ""
			described = append(described, Field{field.Name(), column, tagged, field.Embedded(), describe(field.Type(), depth, isFlattened)})
		}
	}
	return described
}

func (t Type) dependsOnParam() bool { return t.Param != 0 || t.Elem != nil && t.Elem.dependsOnParam() }

// instance returns the type with arguments for its parameters.
func (t Type) instance(argument func(param int) Type) Type {
	switch {
	case t.Param != 0:
		return argument(t.Param)
	case t.dependsOnParam():
		t.Elem = new(t.Elem.instance(argument))
	}
	return t
}
