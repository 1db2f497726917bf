package configs

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// option returns what a call of a func value or interface does with the config that is its i'th argument.
// A functional option does what any of the package's own does. Its users may write more, which may set anything.
func (w *walk) option(call ssa.CallInstruction, callee calls.Callee, i int) Effects {
	common := call.Common()
	sig := common.Signature()
	if sig.Results().Len() > ssautil.ErrorIndex(sig)+1 || sig.Results().Len() > 1 || callee.Func != nil && !common.IsInvoke() {
		return Escapes
	}
	_, isListed := ssautil.Loaded(origin.Sole(common.Value)).(*ssa.IndexAddr)
	var effects Effects
	switch {
	case common.IsInvoke() && isListed:
		for _, method := range w.calls.Implementations(callee.Func) {
			effects |= w.effectsOn(calls.Callee{Func: method}, i)
		}
	case !common.IsInvoke() && (isListed || ssautil.TypeName(common.Value.Type()) != nil):
		for _, fn := range w.calls.Funcs {
			if fn != call.Parent() && w.isValue(fn) && types.Identical(fn.Signature, sig) {
				effects |= w.effectsOn(calls.Callee{Func: ssautil.Declared(fn), Body: fn}, i)
			}
		}
	}
	switch {
	case effects.Has(Makes | Escapes | Overwritten | GetsLiteral), effects == 0 && (!isListed || common.IsInvoke()):
		return Escapes
	case effects == 0:
		return Tuned | TunedFixed | SetsTimeout | SetsLimit
	}
	return effects | SetsTimeout | SetsLimit
}

// isValue reports whether fn may be what a func value holds.
func (s *summariser) isValue(fn *ssa.Function) bool {
	return fn.Parent() != nil || fn.Signature.Recv() == nil && !s.calls.IsCalled(fn)
}
