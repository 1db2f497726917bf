package provenance

import (
	"go/token"
	"go/types"
	"hash/fnv"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

type place = moduleview.TextPlace

func placeNamed(parts ...string) place {
	sum := fnv.New64a()
	for _, part := range parts {
		sum.Write(append([]byte(part), 0))
	}
	return place(sum.Sum64()).Tagged(0)
}

// result is the index of a function's first result among its places. Its parameters count from 0, a receiver first.
const result = -1

func ofFunction(fn *types.Func, index int) place {
	owner := ""
	if recv := fn.Signature().Recv(); recv != nil {
		owner = typeName(recv.Type())
	}
	return placeNamed(pathOf(fn), owner, fn.Name(), strconv.Itoa(index))
}

// ofAnyMethod goes by the names of the types, which are the same in an interface and in its implementations.
func ofAnyMethod(method *types.Func, index int) place {
	parts := []string{method.Name(), strconv.Itoa(index)}
	for _, tuple := range []*types.Tuple{method.Signature().Params(), method.Signature().Results()} {
		for v := range tuple.Variables() {
			parts = append(parts, typeName(v.Type()))
		}
	}
	return placeNamed(parts...).Tagged(moduleview.AnyMethod)
}

func typeName(t types.Type) string {
	if elem := ssautil.SliceElem(t); elem != nil {
		t = elem
	}
	if name := ssautil.TypeName(t); name != nil {
		return pathOf(name) + "." + name.Name()
	}
	if basic, ok := t.(*types.Basic); ok {
		return basic.Name()
	}
	return ""
}

func pathOf(obj types.Object) string {
	if obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

func ofField(owner types.Type, field *types.Var) place {
	return placeNamed(pathOf(field), typeName(owner), field.Name())
}

// ofVariable returns the place that a field or a global is, given its address or a field's value; or 0.
func ofVariable(v ssa.Value) place {
	if global, ok := v.(*ssa.Global); ok {
		return placeNamed(global.Pkg.Pkg.Path(), global.Name())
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

// ofContextKey returns the place of the values that contexts hold under a key.
func ofContextKey(key ssa.Value) place {
	key = ssautil.Unwrap(key)
	if constant, ok := key.(*ssa.Const); ok {
		return placeNamed("context", constant.String())
	}
	return placeNamed("context", key.Type().String())
}

// ofRequestRead names one by its function and its line in that, which few edits change.
func (p *Package) ofRequestRead(fn *ssa.Function, at token.Pos) place {
	lines := p.pass.Fset.PositionFor(at, false).Line - p.pass.Fset.PositionFor(fn.Pos(), false).Line
	return placeNamed(fn.String(), strconv.Itoa(lines)).Tagged(moduleview.RequestRead)
}
