package provenance

import (
	"go/token"
	"go/types"
	"reflect"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

type place = moduleview.TextPlace

// A side tells a map's keys from all other text, since those are often constants when its values are not.
type side bool

const inValues, inKeys side = false, true

func (s side) String() string {
	if s == inKeys {
		return "keys of "
	}
	return ""
}

func (s side) of(p place) place {
	if s == inKeys {
		return p.Keys()
	}
	return p
}

func ofFunction(fn *types.Func, slot moduleview.Slot) place { return calls.ObjectOf(fn).Place(slot) }

// ofCallee returns the place of a slot of what a call names.
func ofCallee(call ssa.CallInstruction, slot moduleview.Slot) place {
	if port := portOf(call, slot); !port.Holder.IsZero() {
		return port.Place()
	}
	return ofFunction(ssautil.Callee(call), slot)
}

func portOf(call ssa.CallInstruction, slot moduleview.Slot) moduleview.TextPort {
	return moduleview.TextPort{Holder: calls.ReceiverHolder(call.Common()), Method: ssautil.Callee(call).Name(), Slot: slot}
}

func pathOf(obj types.Object) string {
	if obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

// telling is how many of its fields tell a struct that has no name at the top of its package from another.
const telling = 16

func ofField(owner types.Type, field *types.Var) place {
	if name := ssautil.TypeName(owner); name != nil && name.Pkg() != nil && name.Pkg().Scope().Lookup(name.Name()) == name {
		return moduleview.NamedPlace(pathOf(name), name.Name(), field.Name())
	}
	parts := []string{pathOf(field), field.Name()}
	if fields, ok := ssautil.Elem(owner).Underlying().(*types.Struct); ok {
		for i := range min(fields.NumFields(), telling) {
			parts = append(parts, fields.Field(i).Name(), fields.Tag(i))
		}
	}
	return moduleview.NamedPlace(parts...)
}

// ofVariable returns the place that a field or a global is, given its address or a field's value; or 0.
func ofVariable(v ssa.Value) place {
	if global, ok := v.(*ssa.Global); ok {
		return moduleview.NamedPlace(global.String())
	}
	if field := ssautil.Field(v); field != nil {
		return ofField(holderOf(v).Type(), field)
	}
	return 0
}

// holderOf returns the struct, or its address, that a field is selected from.
func holderOf(field ssa.Value) ssa.Value {
	if address, ok := field.(*ssa.FieldAddr); ok {
		return address.X
	}
	return field.(*ssa.Field).X
}

func tagOf(field ssa.Value) reflect.StructTag {
	fields := ssautil.Elem(holderOf(field).Type()).Underlying().(*types.Struct)
	if address, ok := field.(*ssa.FieldAddr); ok {
		return reflect.StructTag(fields.Tag(address.Field))
	}
	return reflect.StructTag(fields.Tag(field.(*ssa.Field).Field))
}

// ofContextKey returns the place of the values that contexts hold under a key; 0 if it is not known which key that is.
func ofContextKey(key ssa.Value) place {
	key = ssautil.Unwrap(key)
	if constant, ok := key.(*ssa.Const); ok {
		return moduleview.NamedPlace("context", constant.String())
	}
	if global, ok := ssautil.Loaded(key).(*ssa.Global); ok && !isEmptyStruct(key.Type()) {
		return moduleview.NamedPlace("context", global.String())
	}
	if isEmptyStruct(key.Type()) {
		return moduleview.NamedPlace("context", ssa.NewConst(nil, key.Type()).String())
	}
	return 0
}

func isEmptyStruct(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && fields.NumFields() == 0
}

// ofRequestKey returns the place that is tested if middleware or a route's pattern checks what requests have under a key.
func ofRequestKey(key string) place { return moduleview.NamedPlace("request", key) }

// ofLine names a line by its function and its number in that, which few edits change.
func (p *Package) ofLine(fn *ssa.Function, at token.Pos, detail string) place {
	lines := p.pass.Fset.PositionFor(at, false).Line - p.pass.Fset.PositionFor(fn.Pos(), false).Line
	return moduleview.NamedPlace(fn.String(), strconv.Itoa(lines), detail)
}

func (p *Package) ofRequestRead(fn *ssa.Function, at token.Pos) place {
	return p.ofLine(fn, at, "").Tagged(moduleview.RequestRead)
}
