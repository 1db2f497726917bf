package lifetime

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// Outlasts reports whether, on some path, the resource is open from the start of a step to its end.
func (t *Trace) Outlasts(step *Step) bool {
	return step.Instr != t.At && step.Before.Any(t.SurelyOpen) && !step.Effects.Any(func(e effects.Effect) bool {
		readsOneRow := e.Verb == model.Scan && t.Kind.Has(model.Cursor)
		return t.EndsIn(e) || t.Touches(e) && !readsOneRow && summary.After(e.Verb).Has(summary.Ended|summary.Escaped)
	})
}

// Follows reports whether a step may run after another that is not deferred.
func (t *Trace) Follows(later, step *Step) bool {
	at, then := ssautil.Outermost(step.Instr, t.Fn), ssautil.Outermost(later.Instr, t.Fn)
	if later.InDefer {
		at, then = then, at
	}
	return !step.InDefer && ssautil.Reaches(at, then)
}

// IsDedicated reports whether a connection is kept for its session's sake: it listens, or holds a lock.
func (t *Trace) IsDedicated() bool {
	return t.Kind.Is(model.Borrowed) && t.body.Effects(t.Fn).Any(func(e effects.Effect) bool {
		keepsSession := e.Verb == model.Listen || e.SQL.Session == sqltext.Subscription || e.SQL.Session == sqltext.Lock
		return keepsSession && (t.Touches(e) || e.Instr == t.At)
	})
}
