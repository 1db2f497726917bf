package lifetime

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// Context returns the one that the resource was obtained with; nil if there is none, or a callee has its own.
func (t *Trace) Context() ssa.Value {
	for _, e := range t.body.OwnEffects(t.At) {
		if (e.Verb == model.Statement || e.Verb == model.Begin) && e.Context != nil && (e.Verb == model.Begin) == t.Kind.Has(model.Transactional) {
			return e.Context
		}
	}
	return nil
}

// noteContext finds what ends a resource through its context.
func (t *Trace) noteContext() {
	if !t.Kind.Has(model.EndsWithContext) || t.IsBorrowed() || t.Context() == nil {
		return
	}
	ctx := contexts.Of(t.Context())
	t.cancels = ctx.Cancels
	t.EndsWithRequest = model.IsHandler(t.Fn) && list.Of[ssa.Value](ctx.Roots).All(contexts.IsOfRequest)
}

// isCancel reports whether an effect ends the resource through its context.
func (t *Trace) isCancel(e effects.Effect) bool {
	if t.cancels == nil || e.Verb != model.Close || e.Target() == nil {
		return false
	}
	maker, _ := e.Target().Made().(*ssa.Call)
	return slices.Contains(t.cancels, maker)
}

// cancelled is what the end of its context leaves on a resource. Another goroutine does that, soon after.
const cancelled = summary.Ended | summary.RolledBack | summary.Presumed

// IsLeftToContext reports whether on some path nothing but the end of its context ends the resource, after the function's own clean-up.
func (t *Trace) IsLeftToContext() bool {
	return (t.cancels != nil || t.EndsWithRequest) && t.Exits.Any(func(e Exit) bool { return e.After&cancelled == cancelled })
}
