package lifetime

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A loss is the first instruction after which some path has a state that hides the resource.
type loss struct {
	state summary.State
	at    ssa.Instruction
}

func (w *follower) noteLoss(instr ssa.Instruction, before paths.State, after []paths.State) {
	for _, s := range after {
		for _, hiding := range [...]summary.State{summary.Escaped, summary.Lent} {
			if stateOf(s).Has(hiding) && !stateOf(before).Has(hiding|summary.Ended) && w.lossBy(hiding) == nil {
				w.losses = append(w.losses, loss{hiding, instr})
			}
		}
	}
}

func (t *Trace) lossBy(state summary.State) ssa.Instruction {
	for _, l := range t.losses {
		if l.state == state {
			return l.at
		}
	}
	return nil
}

// LostAt returns where a resource goes out of sight before its end, and the state that hides it.
// That is 0 if every path is seen to end it, to leak it, or to return it.
func (t *Trace) LostAt() (ssa.Instruction, summary.State) {
	for _, exit := range t.Exits {
		if exit.After.Has(summary.Ended) || exit.Returned || t.SurelyOpen(exit.After) {
			continue
		}
		for _, hiding := range [...]summary.State{summary.Escaped, summary.Lent} {
			if at := t.lossBy(hiding); at != nil && exit.After.Has(hiding) {
				return at, hiding
			}
		}
		if exit.After.Has(summary.Flagged) {
			return exit.At, summary.Flagged
		}
		return t.At, summary.Escaped
	}
	return nil, 0
}
