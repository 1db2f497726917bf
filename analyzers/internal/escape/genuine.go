package escape

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/sqltext"
)

// isGenuine reports whether a call gives pgx's own resource or the standard library's
// cancel func, and what the statements that were sent to obtain it leave behind.
func (s *summariser) isGenuine(call *ssa.Call) (bool, sqltext.Residue) {
	callee := code.Callee(call)
	if callee == nil {
		return false, 0
	}
	if verb := pgxapi.Library(callee); verb == pgxapi.WithCancel || verb == pgxapi.WithDeadline {
		return callee.Pkg().Path() == "context" || code.IsMain(call.Parent()), 0 // NotifyContext's also lets a signal kill the process
	}
	if op, ok := pgxapi.Lookup(callee); ok {
		// The user's interface may hide a wrapper or a mock. Rows are closed twice as a matter of course.
		_, version := pgxapi.NameOf(callee)
		return version != 0 || op.Obtains == pgxapi.Rows, residueOf(op, call)
	}
	summary := s.summaryOf(callee)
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
	for ret := range code.Instructions[*ssa.Return](fn) {
		if ret.Block() == fn.Recover {
			continue
		}
		for _, source := range code.Sources(ret.Results[index]) {
			maker, _ := code.Producer(source)
			switch {
			case code.IsNil(source) && surelyFails(ret):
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
	return slices.IndexFunc(slices.Collect(fn.Signature.Results().Variables()), func(result *types.Var) bool { return pgxapi.ResourceKind(result.Type()) != 0 })
}

func errorsOf(ret *ssa.Return) []ssa.Value {
	if i := code.ErrorIndex(ret.Parent().Signature); i >= 0 {
		return code.Sources(ret.Results[i])
	}
	return nil
}

// failsOnlyWith reports whether a return's error is nil, or the one that came with the resource.
func failsOnlyWith(ret *ssa.Return, maker *ssa.Call) bool {
	return !slices.ContainsFunc(errorsOf(ret), func(err ssa.Value) bool {
		from, _ := code.Producer(err)
		return from != maker && !code.IsNil(err)
	})
}

func surelyFails(ret *ssa.Return) bool {
	errs := errorsOf(ret)
	return len(errs) > 0 && !slices.ContainsFunc(errs, func(err ssa.Value) bool {
		if call, ok := err.(*ssa.Call); ok && (code.Calls(call, "errors", "New") || code.Calls(call, "fmt", "Errorf")) {
			return false
		}
		_, isSentinel := code.Loaded(err).(*ssa.Global)
		return code.IsNil(err) || !isSentinel && !code.IsOnError(ret)
	})
}
