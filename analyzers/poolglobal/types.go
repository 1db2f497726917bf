package poolglobal

import (
	"go/types"
	"maps"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A typeSearch looks for a pool, connection or transaction inside types. It remembers those that hold none.
type typeSearch map[types.Type]bool

// heldBy returns the kind of the nearest resource that a value of type t holds, or 0.
func (empty typeSearch) heldBy(t types.Type) model.Kind {
	seen := map[types.Type]bool{}
	for pending := []types.Type{t}; len(pending) > 0; pending = pending[1:] {
		t := types.Unalias(pending[0])
		if seen[t] || empty[t] {
			continue
		}
		seen[t] = true
		if kind := model.DriverKind(t); kind.Is(model.Querier &^ model.Standard) {
			return kind
		}
		if _, version := model.NameOfType(t); version != 0 {
			continue
		}
		named, _ := t.(*types.Named)
		switch t := t.Underlying().(type) {
		case *types.Struct:
			for field := range t.Fields() {
				pending = append(pending, field.Type())
				if named != nil && holdsAnything(field.Type()) {
					pending = slices.AppendSeq(pending, named.TypeArgs().Types())
				}
			}
		case *types.Interface:
			pending = slices.AppendSeq(pending, t.EmbeddedTypes())
		case *types.Map:
			pending = append(pending, t.Key(), t.Elem())
		case interface{ Elem() types.Type }:
			pending = append(pending, t.Elem())
		}
	}
	maps.Copy(empty, seen)
	return 0
}

// holdsAnything reports whether a generic type may keep a value of its type argument in a field of type t.
func holdsAnything(t types.Type) bool {
	methods, isInterface := t.Underlying().(*types.Interface)
	return isInterface && methods.Empty() || t == types.Typ[types.UnsafePointer] || model.IsUntypedContainer(t)
}

// hasField reports whether a constructor's result has a place for an argument, as sqlc's Queries has for its DBTX.
func hasField(result, arg types.Type) bool {
	if name := ssautil.TypeName(result); name != nil {
		if fields, ok := name.Type().Underlying().(*types.Struct); ok {
			return slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return types.Identical(field.Type(), arg) })
		}
	}
	return false
}
