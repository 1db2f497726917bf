package lifetime

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// rank puts first the returns below the obtaining call: they show a leak more plainly than a loop does.
func (t *Trace) rank(e Exit) int {
	if e.Again || t.At != nil && e.Pos() < t.At.Pos() {
		return 1
	}
	return 0
}

func (w *follower) leave(path paths.Exit) {
	exit := Exit{At: path.Return, Before: stateOf(path.Before), After: stateOf(path.After), Pending: path.Before.Pending()}
	failure := ssautil.ErrorIndex(w.Fn.Signature)
	surelyFails := false
	if failure >= 0 {
		exit.Error, exit.Final = w.ReturnedAs(path, failure), w.Truth(path.After, path.Return.Results[failure])
		exit.Cause = w.Value(path.After, path.Return.Results[failure])
		w.shownOnly = true
		surelyFails = w.Truth(path.After, path.Return.Results[failure]) == paths.NonZero
		w.shownOnly = false
	}
	for i, result := range path.Return.Results {
		if v := w.Value(path.After, result); v != nil && w.Holds(v) && !surelyFails {
			exit.Returned = true
		}
		if truth := w.Truth(path.After, result); truth != paths.Unknown && (i == failure || ssautil.IsBool(result.Type())) {
			exit.Results = append(exit.Results, summary.Condition{Index: i, Truth: truth})
		}
	}
	if exit.After.IsOpen() && !exit.Returned && w.EndsWithRequest {
		exit.After = exit.After.Then(cancelled, true)
	}
	if exit.Returned && !w.IsBorrowed() { // whoever obtains it assumes that there was no error
		exit.Results = slices.DeleteFunc(exit.Results, func(c summary.Condition) bool { return c.Index == failure })
	}
	if exit.After.Has(summary.Lent) && exit.After.Has(summary.Ended) && exit.Final != paths.NonZero && (failure >= 0 || exit.After.Has(summary.Committed|summary.Drained)) {
		w.takenBack = true
	}
	w.Exits = append(w.Exits, exit)
	if w.IsBorrowed() {
		w.addOutcome(path, exit)
	}
}

func (w *follower) addOutcome(path paths.Exit, exit Exit) {
	outcome := summary.Outcome{State: exit.After.ForCaller(), Then: exit.Results}
	if exit.After.Has(summary.Flagged) && !exit.After.Has(summary.Ended) {
		outcome.State |= summary.Ended | summary.Presumed
	}
	for i, param := range w.Fn.Params {
		if truth := w.Truth(path.After, param); truth != paths.Unknown && !w.Holds(param) {
			outcome.Given = append(outcome.Given, summary.Condition{Index: i, Truth: truth})
		}
		if truth := w.TargetOnEntry(path.After, param); truth != paths.Unknown {
			outcome.Given = append(outcome.Given, summary.Condition{Index: i, Target: true, Truth: truth})
		}
	}
	w.Outcomes = mergeOutcome(w.Outcomes, outcome)
}

// mergeOutcome keeps one outcome for each combination of state and results, with the conditions that its paths share.
func mergeOutcome(outcomes []summary.Outcome, outcome summary.Outcome) []summary.Outcome {
	for i, other := range outcomes {
		if other.State == outcome.State && slices.Equal(other.Then, outcome.Then) {
			outcomes[i].Given = slices.DeleteFunc(other.Given, func(c summary.Condition) bool { return !slices.Contains(outcome.Given, c) })
			return outcomes
		}
	}
	return append(outcomes, outcome)
}

// An Exit is one way in which the function lets go of the resource.
type Exit struct {
	At       ssa.Instruction // a return, or the obtaining call as it runs again
	Before   summary.State   // without the deferred calls
	After    summary.State
	Pending  []*ssa.Defer
	Again    bool                // At is the obtaining call
	Returned bool                // the results hold the resource, and no error
	Error    paths.Truth         // as the return statement gave it
	Final    paths.Truth         // the error after the deferred calls
	Cause    ssa.Value           // what the error is a copy of, or nil
	Results  []summary.Condition // that hold here
}

// Pos returns where the exit is written; the closing brace for a function that ends without a return.
func (e Exit) Pos() token.Pos { return ssautil.Position(e.At) }

// Succeeds reports whether the function returns a nil error here.
func (e Exit) Succeeds() bool { return e.Error == paths.Zero }

// Fails reports whether the return statement gives an error.
func (e Exit) Fails() bool { return e.Error == paths.NonZero }

// IsFailure reports whether the function leaves because of an error, even if it returns none.
func (e Exit) IsFailure() bool { return e.Fails() || ssautil.IsOnError(e.At) }
