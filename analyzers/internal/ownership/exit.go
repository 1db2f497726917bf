package ownership

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// rank puts first the returns below the obtaining call: they show a leak more plainly than a loop does.
func (t *Trace) rank(e Exit) int {
	if e.Again || t.At != nil && e.Pos() < t.At.Pos() {
		return 1
	}
	return 0
}

func (w *follower) leave(path paths.Exit) {
	exit := Exit{At: path.Return, Before: marks(path.Before), After: marks(path.After), Pending: path.Before.Pending()}
	failure := ssautil.ErrorIndex(w.Fn.Signature)
	surelyFails := false
	if failure >= 0 {
		exit.Error, exit.Final = w.ReturnedAs(path, failure), w.Truth(path.After, path.Return.Results[failure])
		w.literal = true
		surelyFails = w.Truth(path.After, path.Return.Results[failure]) == paths.NonZero
		w.literal = false
	}
	for i, result := range path.Return.Results {
		if v := w.Value(path.After, result); v != nil && w.Holds(v) && !surelyFails {
			exit.Returned = true
		}
		if truth := w.Truth(path.After, result); truth != paths.Unknown && (i == failure || isBool(result)) {
			exit.results = append(exit.results, Fact{Index: i, Truth: truth})
		}
	}
	if exit.Returned && !w.IsBorrowed() { // whoever obtains it assumes that there was no error
		exit.results = slices.DeleteFunc(exit.results, func(fact Fact) bool { return fact.Index == failure })
	}
	if exit.After.Has(Lent) && exit.After.Has(Ended) && exit.Final != paths.NonZero && (failure >= 0 || exit.After.Has(Committed|Drained)) {
		w.takenBack = true
	}
	w.Exits = append(w.Exits, exit)
	if w.IsBorrowed() {
		w.addOutcome(path, exit)
	}
}

func (w *follower) addOutcome(path paths.Exit, exit Exit) {
	outcome := Outcome{Marks: exit.After & outcomeMarks, Then: exit.results}
	if exit.After.Has(Guarded) && !exit.After.Has(Ended) {
		outcome.Marks |= Ended | Unsure
	}
	for i, param := range w.Fn.Params {
		if truth := w.Truth(path.After, param); truth != paths.Unknown && !w.Holds(param) {
			outcome.Given = append(outcome.Given, Fact{Index: i, Truth: truth})
		}
		if truth := w.TargetOnEntry(path.After, param); truth != paths.Unknown {
			outcome.Given = append(outcome.Given, Fact{Index: i, Target: true, Truth: truth})
		}
	}
	w.outcomes = mergeOutcome(w.outcomes, outcome)
}

// mergeOutcome keeps one outcome for each combination of marks and results, with the conditions that its paths share.
func mergeOutcome(outcomes []Outcome, outcome Outcome) []Outcome {
	for i, other := range outcomes {
		if other.Marks == outcome.Marks && slices.Equal(other.Then, outcome.Then) {
			outcomes[i].Given = slices.DeleteFunc(other.Given, func(fact Fact) bool { return !slices.Contains(outcome.Given, fact) })
			return outcomes
		}
	}
	return append(outcomes, outcome)
}

// An Exit is one way in which the function lets go of the resource.
type Exit struct {
	At       ssa.Instruction // a return, or the obtaining call as it runs again
	Before   Marks           // without the deferred calls
	After    Marks
	Pending  []*ssa.Defer
	Again    bool        // At is the obtaining call
	Returned bool        // the results hold the resource, and no error
	Error    paths.Truth // as the return statement gave it
	Final    paths.Truth // the error after the deferred calls
	results  []Fact
}

// Pos returns where the exit is written; the closing brace for a function that ends without a return.
func (e Exit) Pos() token.Pos { return ssautil.Position(e.At) }

// Succeeds reports whether the function returns a nil error here.
func (e Exit) Succeeds() bool { return e.Error == paths.Zero }

// Fails reports whether the return statement gives an error.
func (e Exit) Fails() bool { return e.Error == paths.NonZero }
