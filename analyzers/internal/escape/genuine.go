package escape

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// isGenuine reports whether a call gives pgx's own resource or the standard library's
// cancel func, and what the statements that were sent to obtain it leave behind.
func (s *summariser) isGenuine(call *ssa.Call) (bool, sqltext.Residue) {
	callee := ssautil.Callee(call)
	if callee == nil {
		return false, 0
	}
	if op := model.Library(callee); op.Obtains == model.Cancel {
		return !op.Signals || ssautil.IsMain(call.Parent()), 0
	}
	if op, ok := model.Driver(callee); ok {
		// The user's interface may hide a wrapper or a mock. Rows are closed twice as a matter of course.
		_, version := model.NameOf(callee)
		return version != 0 || op.Obtains.Is(model.AnyRows), ResidueOf(op, call)
	}
	summary := s.summaries.Of(callee)
	return summary.Genuine, summary.Residue
}

// returnsGenuine reports whether each return of fn gives a genuine resource that it has
// kept nothing of, or else nil and an error.
func (s *summariser) returnsGenuine(fn *ssa.Function) (genuine bool, residue sqltext.Residue) {
	index := resourceIndex(fn)
	if index < 0 {
		return false, 0
	}
	var makers []*ssa.Call
	for ret := range ssautil.Instructions[*ssa.Return](fn) {
		if ret.Block() == fn.Recover {
			continue
		}
		for _, source := range ssautil.Sources(ret.Results[index]) {
			maker, _ := ssautil.Producer(source)
			switch {
			case ssautil.IsNil(source) && surelyFails(ret):
			case maker == nil || !failsOnlyWith(ret, maker):
				return false, 0
			case !slices.Contains(makers, maker):
				makers = append(makers, maker)
			}
		}
	}
	for _, maker := range makers {
		reach := s.reachOf(maker)
		if !reach.Genuine || reach.use().Hold != Borrowed {
			return false, 0
		}
		residue |= reach.Residue
	}
	return len(makers) > 0, residue
}

// resourceIndex returns which of fn's results is a resource, or -1.
func resourceIndex(fn *ssa.Function) int {
	return slices.IndexFunc(slices.Collect(fn.Signature.Results().Variables()), func(result *types.Var) bool { return model.KindOf(result.Type()) != 0 })
}

func errorsOf(ret *ssa.Return) []ssa.Value {
	if i := ssautil.ErrorIndex(ret.Parent().Signature); i >= 0 {
		return ssautil.Sources(ret.Results[i])
	}
	return nil
}

// failsOnlyWith reports whether a return's error is nil, or the one that came with the resource.
func failsOnlyWith(ret *ssa.Return, maker *ssa.Call) bool {
	return !slices.ContainsFunc(errorsOf(ret), func(err ssa.Value) bool {
		from, _ := ssautil.Producer(err)
		return from != maker && !ssautil.IsNil(err)
	})
}

func surelyFails(ret *ssa.Return) bool {
	errs := errorsOf(ret)
	return len(errs) > 0 && !slices.ContainsFunc(errs, func(err ssa.Value) bool {
		if call, ok := err.(*ssa.Call); ok && model.Library(ssautil.Callee(call)).Transfer == model.NewError {
			return false
		}
		_, isSentinel := ssautil.Loaded(err).(*ssa.Global)
		return ssautil.IsNil(err) || !isSentinel && !ssautil.IsOnError(ret)
	})
}
