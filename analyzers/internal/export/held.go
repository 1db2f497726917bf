package export

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// whileHeld notes which of a declaration's effects happen while rows or a connection are open.
// Of those that it obtains itself, the caller knows only the pool.
func whileHeld(f *lifetime.Decl, all list.Of[effects.Effect]) list.Of[effects.Effect] {
	held := map[ssa.Instruction]*effects.Place{}
	for _, t := range f.Traces {
		if !t.Kind.Is(model.Holding) || t.IsDedicated() {
			continue
		}
		place := t.Place
		if !t.IsBorrowed() {
			place = effects.Source(t.From)
		}
		for _, step := range t.Steps {
			if place != nil && held[step.Instr] == nil && t.Outlasts(step) {
				held[step.Instr] = place
			}
		}
	}
	for i, e := range all {
		if place := held[e.Instr]; place != nil {
			all[i].Held = place
		}
	}
	return all
}

// heldNode returns 1 + the node of what is held during an effect, if only a caller can judge that; else 0.
// It is the caller who knows what a callback does, and where the rows that it lends are from.
func (x *exporter) heldNode(e effects.Effect) int {
	if e.Held == nil || !e.Held.IsShared() {
		return 0
	}
	if e.Verb == model.Call || e.Verb.ReachesServer() && !e.Kind.Is(model.Session|model.Batch) && e.Held.Label.Kind.Is(model.Holding) {
		return x.node(e.Held) + 1
	}
	return 0
}

// heldByIterator is [exporter.heldNode] for the calls that a closure makes of its own argument.
func (x *exporter) heldByIterator(closure *effects.Func) int {
	calls := closure.Effects.Without(func(e effects.Effect) bool { return e.Verb != model.Call || e.On.Any(x.isNameable) })
	if len(calls) == 0 {
		return 0
	}
	for _, e := range whileHeld(x.f, calls) {
		if node := x.heldNode(e); node > 0 {
			return node
		}
	}
	return 0
}
