package flow

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Collisions returns the calls that need the connection while rows or a batch keep it busy.
func Collisions(t *ownership.Trace) []ssa.Instruction {
	source := t.From.Only()
	if source == nil || !source.Kind().Is(model.Session) || t.IsBorrowed() {
		return nil
	}
	var calls []ssa.Instruction
	for _, step := range t.Steps {
		if step.Before.Any(func(m ownership.Marks) bool { return t.SurelyOpen(m) && !m.Has(ownership.Lent) }) &&
			!step.Effects.Any(t.Touches) &&
			step.Effects.Any(func(e ownership.Effect) bool {
				return (e.Verb.ReachesServer() || e.Verb == model.Commit) && !e.How.Is(ownership.Elsewhere) &&
					e.Target() != nil && connection(e.Target()) == connection(source)
			}) {
			calls = append(calls, step.Instr)
		}
	}
	return calls
}

// maxSavepoints bounds the climb from a savepoint to its connection, which a loop could make circular.
const maxSavepoints = 4

// connection returns the connection that a transaction runs on, as far as the function shows.
func connection(p *ownership.Place) *ownership.Place {
	for range maxSavepoints {
		r := p.Resource()
		if r == nil || r.Kind != model.Tx || r.From.Only() == nil || !r.From.Only().Kind().Is(model.Session) {
			break
		}
		p = r.From.Only()
	}
	return p
}

// LostWrites returns the returns that report success for writes that are not committed.
// Whether the transaction is then rolled back or left open makes no difference.
func LostWrites(t *ownership.Trace) list.Of[ownership.Exit] {
	// With no Commit anywhere, "return err" is the way of success too.
	neverCommits := ssautil.ErrorIndex(t.Fn.Signature) >= 0 &&
		!t.Exits.Any(func(e ownership.Exit) bool { return e.After.Has(ownership.Committed) || e.Returned })
	return t.Exits.Without(func(e ownership.Exit) bool {
		return !e.Succeeds() && (!neverCommits || e.Fails() || e.Again) || e.Returned || !e.Before.Has(ownership.Wrote) || !t.SurelyOpen(e.Before) ||
			e.After.Has(ownership.Committed|ownership.Handed)
	})
}
