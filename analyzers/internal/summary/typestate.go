package summary

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
)

// A Transition is what a function does to a resource that it borrows.
type Transition struct {
	Node     int
	Kind     model.Kind
	Outcomes []Outcome
}

// An Outcome is one way in which a call may go.
type Outcome struct {
	Given []Condition // on the arguments
	State State
	Then  []Condition // on the results
}

// A Condition says that an argument or a result is nil or false, or that it is not.
type Condition struct {
	Index  int
	Target bool // it is about the variable that the argument points to
	Truth  paths.Truth
}

// A State is a resource's typestate: the set of things that have happened to it on one path.
type State uint32

// What may have happened.
const (
	Obtained State = 1 << iota
	Ended
	Committed  // the end was a Commit
	RolledBack // the end was a Rollback
	ByDefer    // the end came in a deferred call
	Presumed   // it is taken for ended, which is not certain
	Escaped    // something else has it now
	Lent       // unknown code has seen it
	Flagged    // the path took a branch on a flag that is not followed
	Advanced   // in an outcome: Next returned true, so the rows are open
	Drained    // Next has returned false
	Checked    // Err has been consulted since
	Wrote      // a statement has changed data
	MayHaveWritten
	Registered // its holder escaped even before it was obtained

	ending = Ended | Committed | RolledBack | Presumed
)

// Has reports whether any of the things has happened.
func (s State) Has(things State) bool { return s&things != 0 }

// IsOpen reports whether the resource is still this function's to end.
func (s State) IsOpen() bool { return s.Has(Obtained) && !s.Has(Ended|Escaped) }

// SurelyEnded reports whether a use of the resource now would fail.
func (s State) SurelyEnded() bool { return s.Has(Ended) && !s.Has(Presumed|Escaped) }

// ForCaller returns the part of a state that depends on the path that a callee takes.
func (s State) ForCaller() State { return s & (ending | Escaped | Lent | Drained | Checked) }

// Then returns the state after more has happened. Only the first end counts.
func (s State) Then(more State, inDefer bool) State {
	if more.Has(Advanced) {
		if s.Has(Presumed) {
			s &^= ending
		}
		return s &^ Lent
	}
	if more.Has(Drained) {
		s &^= Checked
	}
	if s.SurelyEnded() { // what goes through its connection now is not its work
		more &^= Wrote | MayHaveWritten
	}
	switch {
	case s.Has(Ended):
		more &^= ending
	case more.Has(Ended) && inDefer:
		more |= ByDefer
	}
	return s | more
}

var stateAfter = map[model.Verb]State{
	model.Commit: Ended | Committed, model.Rollback: Ended | RolledBack, model.Close: Ended, model.Hijack: Ended,
	model.Collect: Ended | Checked, model.Scan: Ended | Presumed | Checked, model.Next: Ended | Presumed | Checked, model.Err: Checked,
	model.Lend: Lent | Checked, model.Escape: Escaped,
}

// After returns what a verb leaves on its resource, whatever the call returns.
func After(verb model.Verb) State { return stateAfter[verb] }
