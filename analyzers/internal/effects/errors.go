package effects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// errorFate returns what becomes of a call's own error. Until [builder.qualifyError]
// has looked closer, ErrorSwallowed only means that it is tested or logged.
func errorFate(call ssa.CallInstruction) summary.ErrorFate {
	if call == nil || ssautil.ErrorIndex(call.Common().Signature()) < 0 {
		return summary.ErrorHandled
	}
	return [...]summary.ErrorFate{
		errfate.Dropped: summary.ErrorDropped, errfate.Observed: summary.ErrorSwallowed, errfate.Passed: summary.ErrorHandled,
		errfate.Stored: summary.ErrorStored, errfate.Propagated: summary.ErrorReturned,
	}[errfate.Of(call)]
}

// carried returns the circumstances of a callee's effect as its caller sees them. call is nil if unknown code makes the call.
func carried(inner, outer summary.Circumstances, call ssa.CallInstruction) summary.Circumstances {
	seen := inner.Inside(outer)
	switch deferred, isDeferred := call.(*ssa.Defer); {
	case inner.Error == summary.ErrorReturned:
		seen.Error = errorFate(call)
	case inner.Error == summary.ErrorStored && isDeferred && errfate.SetsErrorTooLate(deferred):
		seen.Error = summary.ErrorDropped
	case inner.Error == summary.ErrorStored:
		seen.Error = summary.ErrorHandled
	}
	return seen
}

// qualifyError settles whether an error that is tested or logged is lost.
func (b *builder) qualifyError(e *Effect) {
	call, isCall := e.Instr.(*ssa.Call)
	switch {
	case e.Verb == model.Rollback: // all that matters is whether ErrTxClosed surely comes out
		if !isCall || e.Error != summary.ErrorReturned || call.Block().Index != 0 || errfate.IsSifted(call) {
			e.Error = summary.ErrorHandled
		}
	case e.Error != summary.ErrorSwallowed:
	case e.Verb == model.Ping && isCall && b.goesOnAfter(call):
		e.Error = summary.ErrorLogged
	case e.Verb != model.Commit && e.Verb != model.Err && !e.Kind.Has(model.ReportsAtEnd):
		e.Error = summary.ErrorHandled
	case !isCall || errfate.Of(call) != errfate.Observed:
	case slices.ContainsFunc(errfate.Loggers(call), b.keepsErrors), answersFailure(call):
		e.Error = summary.ErrorHandled
	case ssautil.ErrorIndex(call.Parent().Signature) < 0 && !b.swallows(call), e.Verb == model.Err && len(errfate.Loggers(call)) > 0:
		e.Error = summary.ErrorLogged
	case !b.swallows(call):
		e.Error = summary.ErrorHandled
	}
}

// answersFailure reports whether a handler answers its client just because a call has failed.
func answersFailure(failed *ssa.Call) bool {
	for call := range ssautil.Instructions[*ssa.Call](failed.Parent()) {
		if slices.ContainsFunc(ssautil.Args(call), func(arg ssa.Value) bool { return model.IsResponder(arg.Type()) }) && ssautil.IsOnFailureOf(failed, call) {
			return true
		}
	}
	return false
}

// keepsErrors reports whether what seems a logger has a body that says otherwise.
func (b *builder) keepsErrors(logger *types.Func) bool {
	does := b.implementation(logger)
	return does != nil && does.KeepsErrors
}

// swallows reports whether the function can return a nil error after the call has failed.
// A deferred literal speaks through the results of the function that defers it.
func (b *builder) swallows(call *ssa.Call) bool {
	fn := call.Parent()
	for ssautil.IsDeferred(fn) || ssautil.IsLoopBody(fn) {
		fn = fn.Parent()
	}
	failure := ssautil.ErrorIndex(fn.Signature)
	if failure < 0 {
		return false
	}
	const failed = 1
	w, exits := b.Walk(fn, &b.Log, Automaton{Fails: call, At: func(state uint64, instr ssa.Instruction) uint64 {
		if instr == ssa.Instruction(call) {
			return failed
		}
		return state
	}})
	return slices.ContainsFunc(exits, func(exit paths.Exit) bool {
		return exit.After.Marks == failed && w.Truth(exit.After, exit.Return.Results[failure]) == paths.Zero
	})
}
