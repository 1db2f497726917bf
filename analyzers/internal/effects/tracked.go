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
	if !known {
		e.tracked[t] = true // a recursive type
		tracked = e.mayHold(t)
		e.tracked[t] = tracked
	}
	return tracked
}

func (e *Evaluator) mayHold(t types.Type) bool {
	if name := ssautil.TypeName(t); ssautil.IsError(t) || name != nil && name.Pkg() != nil && model.IsPlainData(name.Pkg().Path()) {
		return false
	}
	if model.IsFollowed(t) {
		return true
	}
	if tuple, ok := t.(*types.Tuple); ok {
		return slices.ContainsFunc(slices.Collect(tuple.Variables()), func(v *types.Var) bool { return e.isTracked(v.Type()) })
	}
	switch t := t.Underlying().(type) {
	case *types.Interface, *types.Signature:
		return true
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(v *types.Var) bool { return e.isTracked(v.Type()) })
	case interface{ Elem() types.Type }:
		return e.isTracked(t.Elem())
	}
	return false
}
