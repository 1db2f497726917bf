package effects

import (
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// isTracked reports whether a value of type t could be a resource or hold one.
func (e *Evaluator) isTracked(t types.Type) bool {
	if _, basic := t.(*types.Basic); basic {
		return false
	}
	tracked, known := e.tracked[t]
	if known {
		return tracked
	}
	seen := map[types.Type]bool{}
	if e.mayHold(t, seen) {
		e.tracked[t] = true
		return true
	}
	for part := range seen {
		e.tracked[part] = false
	}
	return false
}

// mayHold searches the types that t is made of. Meeting one again, as in a tree, adds nothing.
func (e *Evaluator) mayHold(t types.Type, seen map[types.Type]bool) bool {
	if tracked, known := e.tracked[t]; known || seen[t] {
		return tracked
	}
	seen[t] = true
	if name := ssautil.TypeName(t); ssautil.IsError(t) || name != nil && name.Pkg() != nil && model.IsPlainData(name.Pkg().Path()) {
		return false
	}
	if model.IsFollowed(t) {
		return true
	}
	holds := func(v *types.Var) bool {
		if !e.mayHold(v.Type(), seen) {
			return false
		}
		e.tracked[v.Type()] = true
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Interface, *types.Signature:
		return true
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(t.Variables()), holds)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), holds)
	case interface{ Elem() types.Type }:
		return e.mayHold(t.Elem(), seen)
	}
	return false
}
