package ownership

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// Marks is what has happened to a resource on one path.
type Marks uint32

// The marks.
const (
	Ended      Marks = 1 << iota
	Committed        // the end was a Commit
	RolledBack       // the end was a Rollback
	ByDefer          // the end came in a deferred call
	Unsure           // it is taken for ended, which is not certain
	Handed           // something else has it now
	Lent             // unknown code has seen it
	Guarded          // the path took a branch on a flag that is not followed
	Drained          // Next has returned false
	Checked          // Err has been consulted since
	Read             // a result of the batch has been read
	Wrote            // a statement has changed data
	MayHaveWritten

	born       // it has been obtained
	registered // it was handed on even before that
	advanced   // in an outcome: Next returned true, so the rows are open

	ending = Ended | Committed | RolledBack | Unsure
	// outcomeMarks are those that depend on the path that a callee takes.
	outcomeMarks = ending | Handed | Lent | Drained | Checked | Read
)

// Has reports whether any of the marks is set.
func (m Marks) Has(marks Marks) bool { return m&marks != 0 }

// Open reports whether the resource is still this function's to end.
func (m Marks) Open() bool { return m.Has(born) && !m.Has(Ended|Handed) }

// SurelyEnded reports whether a use of the resource now would fail.
func (m Marks) SurelyEnded() bool { return m.Has(Ended) && !m.Has(Unsure|Handed) }

// marksOf returns what an effect that does happen leaves on its resource.
func marksOf(e Effect) Marks {
	switch e.Verb {
	case model.Commit:
		return Ended | Committed
	case model.Rollback:
		return Ended | RolledBack
	case model.Close, model.Hijack:
		return Ended
	case model.Collect:
		return Ended | Checked
	case model.Scan, model.Next:
		return Ended | Unsure | Checked
	case model.Err:
		return Checked
	case model.ReadResult:
		return Read
	case model.Lend:
		return Lent | Checked
	case model.Escape:
		return Handed
	}
	return 0
}

// then returns the marks after more have been added. Only the first end counts.
func (m Marks) then(more Marks, inDefer bool) Marks {
	if more.Has(advanced) {
		if m.Has(Unsure) {
			m &^= ending
		}
		return m &^ Lent
	}
	if more.Has(Drained) {
		m &^= Checked
	}
	switch {
	case m.Has(Ended):
		more &^= ending
	case more.Has(Ended) && inDefer:
		more |= ByDefer
	}
	return m | more
}
