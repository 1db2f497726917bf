package lifetime

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// Collisions returns the calls that need the connection while rows or a batch keep it busy.
func (t *Trace) Collisions() []ssa.Instruction {
	source := t.From.Only()
	if source == nil || !source.Label.Kind.Is(model.Session) || t.IsBorrowed() {
		return nil
	}
	var calls []ssa.Instruction
	for _, step := range t.Steps {
		if step.Before.Any(func(s summary.State) bool { return t.SurelyOpen(s) && !s.Has(summary.Lent) }) &&
			!step.Effects.Any(t.Touches) &&
			step.Effects.Any(func(e effects.Effect) bool {
				return (e.Verb.ReachesServer() || e.Verb == model.Commit) && !e.Runs(summary.Elsewhere) &&
					e.Target() != nil && connection(e.Target()) == connection(source)
			}) {
			calls = append(calls, step.Instr)
		}
	}
	return calls
}

// connection returns the connection that a transaction runs on, as far as the function shows.
func connection(p *effects.Place) *effects.Place {
	for seen := (effects.Set{}); !seen.Has(p); { // a loop can make savepoints circular
		r := p.Label.Resource
		if r == nil || !r.Kind.Has(model.Transactional) || r.From.Only() == nil || !r.From.Only().Label.Kind.Is(model.Session) {
			break
		}
		seen, p = append(seen, p), r.From.Only()
	}
	return p
}

// LostWrites returns the returns that report success for writes that are not committed.
// Whether the transaction is then rolled back or left open makes no difference.
func (t *Trace) LostWrites() list.Of[Exit] {
	// With no Commit anywhere, "return err" is the way of success too.
	neverCommits := ssautil.ErrorIndex(t.Fn.Signature) >= 0 &&
		!t.Exits.Any(func(e Exit) bool { return e.After.Has(summary.Committed) || e.Returned })
	return t.Exits.Without(func(e Exit) bool {
		return !e.Succeeds() && (!neverCommits || e.Fails() || e.Again) || e.Returned || !e.Before.Has(summary.Wrote) || !t.SurelyOpen(e.Before) ||
			e.After.Has(summary.Committed|summary.Escaped)
	})
}
