package effects

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// settle completes the sites once the places are known, and gathers each function's effects.
func (b *builder) settle() {
	var instrs []ssa.Instruction
	for _, fn := range b.Family {
		instrs = slices.AppendSeq(instrs, b.instructionsWithSites(fn))
	}
	for _, instr := range instrs {
		for i := range b.sites[instr].Effects {
			b.qualify(&b.sites[instr].Effects[i])
		}
		b.qualifyStart(instr)
	}
	for _, fn := range b.Family {
		b.gather(fn)
	}
	for _, instr := range instrs {
		s := b.sites[instr]
		s.Literals = slices.DeleteFunc(s.Literals, func(call LiteralCall) bool {
			if call.Runs(summary.Elsewhere) {
				s.Effects, s.Detached = b.appendEffectsOf(call, s.Effects), append(s.Detached, call.Literal)
			} else {
				b.callers[call.Literal] = append(b.callers[call.Literal], call)
			}
			return call.Runs(summary.Elsewhere)
		})
		for i := range s.Effects {
			if s.Effects[i].Instr == instr {
				b.innermost = append(b.innermost, &s.Effects[i])
			}
		}
	}
	for _, p := range b.graph.Roots() {
		if literal := literalAt(p); literal != nil {
			p.Label.Func.Effects, p.Label.Func.Fills = b.effects[literal], b.fills(literal)
		}
		if p.Label.Func != nil {
			b.holdWhatItEnds(p)
		}
	}
}

// manyEffects is the number from which a function's effects are worth searching for repeats.
const manyEffects = 64

// gather lists the effects of the declaration or of a literal, after those of the literals that it runs.
func (b *builder) gather(fn *ssa.Function) {
	if _, begun := b.effects[fn]; begun {
		return
	}
	b.effects[fn] = nil // a literal may call itself
	var inTurn, deferred []ssa.Instruction
	for instr := range b.instructionsWithSites(fn) {
		if _, ok := instr.(*ssa.Defer); ok {
			deferred = append(deferred, instr)
		} else {
			inTurn = append(inTurn, instr)
		}
	}
	slices.Reverse(deferred)
	var parts []list.Of[Effect]
	callsLiterals := false
	for _, instr := range append(inTurn, deferred...) {
		for _, call := range b.sites[instr].Literals {
			b.gather(call.Literal)
			callsLiterals = true
		}
		parts = append(parts, b.EffectsAt(instr))
	}
	effects := slices.Concat(parts...)
	if callsLiterals && len(effects) > manyEffects {
		effects = distinct(effects)
	}
	var all summary.Circumstances
	if model.IsHandler(fn) {
		all.Schedule = summary.InHandler
	}
	if effects.Any(func(e Effect) bool { return e.Verb == model.Lock && e.Instr.Parent() == fn && !e.InCallee }) {
		all.Guards = summary.Mutex
	}
	for i := range effects {
		effects[i].Circumstances = effects[i].Inside(all)
	}
	b.effects[fn] = effects
}

// distinct drops the repeats that come of calling one literal many times.
func distinct(effects list.Of[Effect]) list.Of[Effect] {
	type key struct {
		summary.Action
		instr         ssa.Instruction
		context, text ssa.Value
		first         *Place
	}
	seen := map[key]list.Of[Set]{}
	return slices.DeleteFunc(effects, func(e Effect) bool {
		k := key{e.Action, e.Instr, e.Context, e.Text, model.Pick(e.On, model.First)}
		if seen[k].Any(func(on Set) bool { return slices.Equal(on, e.On) }) {
			return true
		}
		seen[k] = append(seen[k], e.On)
		return false
	})
}

// holdWhatItEnds makes a closure a holder of each resource that it may end or ping.
func (b *builder) holdWhatItEnds(closure *Place) {
	literal := literalAt(closure)
	for _, e := range closure.Label.Func.Effects {
		switch {
		case e.Verb == model.Ping && !e.Runs(summary.InHandler):
			b.graph.Store(Set{b.graph.Child(closure, heap.Ends)}, e.On)
		case summary.After(e.Verb).Has(summary.Ended), e.Verb.HandsOver(), e.Verb == model.Call, e.Verb == model.Invoke:
			b.graph.Store(Set{b.graph.Child(closure, heap.Ends)}, e.On.Without(func(on *Place) bool {
				return literal != nil && on.Owner() != nil && ssautil.Encloses(literal, on.Owner())
			}))
		}
	}
}
