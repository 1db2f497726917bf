package calls

import (
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// IsPort reports whether t is an interface that a module may fill with its own types: not the standard library's, nor the driver's.
func IsPort(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok || iface.NumMethods() == 0 {
		return false
	}
	name := ssautil.TypeName(constraintOf(t))
	if name == nil {
		return true
	}
	_, version := model.NameOf(name)
	return name.Pkg() != nil && version == 0 && !model.IsStandardPath(name.Pkg().Path())
}

func constraintOf(t types.Type) types.Type {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		return param.Constraint()
	}
	return t
}

// TypeHolder returns the holder of all the values of a type. The instances of a generic type share one.
func TypeHolder(t types.Type) moduleview.Holder {
	t = constraintOf(t)
	if name := ssautil.TypeName(t); name != nil && name.Pkg() != nil {
		return moduleview.Holder{Type: ssautil.QualifiedName(name)}
	}
	return moduleview.Holder{Type: t.String()}
}

// ReceiverHolder returns where the receiver of a call through a port is kept; zero for any other call.
func ReceiverHolder(call *ssa.CallCommon) moduleview.Holder {
	if !call.IsInvoke() {
		return moduleview.Holder{}
	}
	return ValueHolder(call.Value)
}

// ValueHolder returns where a value of a port is kept; zero for any other value.
func ValueHolder(v ssa.Value) moduleview.Holder {
	if !IsPort(v.Type()) {
		return moduleview.Holder{}
	}
	if source := origin.Sole(v); source != nil {
		return SourceHolder(source)
	}
	return TypeHolder(v.Type())
}

// SourceHolder returns where one of [origin]'s sources is read from.
func SourceHolder(v ssa.Value) moduleview.Holder {
	call, result := ssautil.Producer(v)
	switch param, isParam := v.(*ssa.Parameter); {
	case !IsPort(v.Type()):
	case isParam:
		return ParameterHolder(ssautil.Declared(param.Parent()), ssautil.ParamIndex(param.Parent(), param), v.Type())
	case call != nil && !call.Call.IsInvoke():
		return ResultHolder(ssautil.Callee(call), result, v.Type())
	case ssautil.Loaded(v) != nil:
		return AddressHolder(ssautil.Loaded(v), v.Type())
	default:
		return AddressHolder(v, v.Type())
	}
	return TypeHolder(v.Type())
}

// AddressHolder returns the holder of type t that a field or a global is.
func AddressHolder(address ssa.Value, t types.Type) moduleview.Holder {
	if global, ok := address.(*ssa.Global); ok {
		return moduleview.Holder{Type: TypeHolder(t).Type, Place: global.String()}
	}
	if field := ssautil.Field(address); field != nil {
		return FieldHolder((*address.(ssa.Instruction).Operands(nil)[0]).Type(), field)
	}
	return TypeHolder(t)
}

// FieldHolder returns the holder that a field of a struct is.
func FieldHolder(owner types.Type, field *types.Var) moduleview.Holder {
	holder := TypeHolder(field.Type())
	if name := ssautil.TypeName(owner); name != nil && name.Pkg() != nil {
		holder.Place = ssautil.QualifiedName(name) + "." + field.Name()
	}
	return holder
}

// ParameterHolder returns the holder of type t that a parameter is. A method's callers may be out of sight, behind an interface.
func ParameterHolder(fn *types.Func, i int, t types.Type) moduleview.Holder {
	holder := TypeHolder(t)
	if fn != nil && fn.Signature().Recv() == nil {
		holder.Place = fn.FullName() + " $" + strconv.Itoa(i)
	}
	return holder
}

// ResultHolder returns the holder of type t that a result is.
func ResultHolder(fn *types.Func, i int, t types.Type) moduleview.Holder {
	holder := TypeHolder(t)
	if fn != nil {
		holder.Place = fn.FullName() + " result " + strconv.Itoa(i)
	}
	return holder
}

// ObjectOf names a function or a concrete method as the view does.
func ObjectOf(fn *types.Func) moduleview.Object {
	object := moduleview.Object{Name: fn.Name()}
	if fn.Pkg() != nil {
		object.Package = fn.Pkg().Path()
	}
	if recv := fn.Signature().Recv(); recv != nil && ssautil.TypeName(recv.Type()) != nil {
		object.Name = ssautil.TypeName(recv.Type()).Name() + "." + fn.Name()
	}
	return object
}
