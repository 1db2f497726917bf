package effects

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// An invocation is one call that an instruction makes, itself or on a callee's behalf.
type invocation struct {
	summary.Circumstances

	instr          ssa.Instruction
	own            bool              // it is the instruction's own call: these arguments, these results
	args           []Set             // a receiver first
	values         []ssa.Value       // the arguments, where this function has them
	ctx            ssa.Value         // for a call on a callee's behalf
	within         Set               // for a call in a transaction
	held           *Place            // see [Effect]
	holder         moduleview.Holder // of the receiver, in a call through a port
	assumed        bool              // the callee is one that the module view names
	replayed       bool              // it is a call through a port, which a callee makes
	doubtful, kept bool              // see [Targets]

	// Of a call on a callee's behalf:
	route   route.Route
	verb    model.Verb // Invoke or Use, for a method's
	results []*Place   // what stands for them in the callee
	always  bool       // the instruction makes it whenever it runs
	yields  bool       // the instruction returns its result
}

// direct returns the instruction if the invocation is its own call.
func (at invocation) direct() ssa.CallInstruction {
	if !at.own {
		return nil
	}
	return at.instr.(ssa.CallInstruction)
}

// isCertain reports whether the call surely runs, and is over, before the next instruction.
func (at invocation) isCertain() bool { return at.own && !at.Runs(summary.Elsewhere) && !at.Ambiguous }

// effect starts an effect of the invocation.
func (at invocation) effect(verb model.Verb, name string, on Set) Effect {
	e := at.bareEffect(verb, name, on)
	e.Context, e.Within, e.Held = at.ctx, at.within, at.held
	if at.own {
		if e.Context = contexts.Among(at.values); verb.ErrorMatters() {
			e.Error = errorFate(at.direct())
		}
	}
	return e
}

// bareEffect starts an effect whose context and error are of no interest.
func (at invocation) bareEffect(verb model.Verb, name string, on Set) Effect {
	return Effect{Action: summary.Action{Verb: verb, Name: name, Circumstances: at.Circumstances}, On: on, Instr: at.instr, Route: at.route}
}

func (at invocation) arg(i int) Set {
	if i >= len(at.args) {
		return nil
	}
	return at.args[i]
}

// role returns the argument that has a role in the model. On a callee's behalf only the receiver is known.
func (at invocation) role(role model.Arg) Set {
	if !at.own && role != model.First {
		return nil
	}
	return model.Pick(at.args, role)
}

// withReceiver returns the invocation with another first argument.
func (at invocation) withReceiver(receiver Set) invocation {
	at.args = slices.Concat([]Set{receiver}, at.args[min(1, len(at.args)):])
	return at
}

// forCallee returns the invocation that the instruction makes on behalf of a callee with this effect.
func (at invocation) forCallee(e Effect) invocation {
	return invocation{
		Circumstances: e.Circumstances, instr: at.instr, args: e.Args, ctx: e.Context, within: e.Within, held: e.Held,
		assumed: at.assumed, replayed: at.replayed, doubtful: at.doubtful, kept: at.kept, route: e.Route, results: e.Results,
		always: e.Always && !e.Ambiguous && (at.own || at.always), yields: e.Yields && (at.own || at.yields),
	}
}

// handing returns an invocation for a callback that the call is given.
func (at invocation) handing(schedule summary.Schedule) invocation {
	at.Schedule, at.Error = at.Schedule&^summary.InTx|schedule, summary.ErrorHandled
	at.Bounded = false
	return invocation{Circumstances: at.Circumstances, instr: at.instr}
}

func (b *builder) setResult(at invocation, i int, places Set) {
	if !at.own {
		if i < len(at.results) && at.results[i] != nil {
			b.graph.Store(Set{at.results[i]}, places)
		}
		return
	}
	results := b.results[at.instr]
	for len(results) <= i {
		results = append(results, nil)
	}
	results[i] = results[i].Union(places)
	b.results[at.instr] = results
}

// unknownResults adds "something else" to what a call with several callees returns.
func (b *builder) unknownResults(at invocation) {
	if call, ok := at.instr.(*ssa.Call); ok && at.own && at.Ambiguous {
		for i := range call.Call.Signature().Results().Len() {
			b.setResult(at, i, Set{b.madeBy(call, i, heap.Opaque)})
		}
	}
	for i := range at.results {
		if at.Ambiguous {
			b.setResult(at, i, b.unseen(at))
		}
	}
}

// isTraced reports whether each path can be told what the call does: the instruction surely makes it.
func (at invocation) isTraced() bool { return (at.own || at.always) && !at.Runs(summary.Elsewhere) }

// addTransition records what a traced call does to a resource on each path.
func (b *builder) addTransition(at invocation, t Transition) {
	if !at.own { // its results are not the instruction's
		t.Outcomes = slices.Clone(t.Outcomes)
		for i := range t.Outcomes {
			t.Outcomes[i].Then = nil
		}
	}
	t.Value, t.Ambiguous = b.valueOf(at, t.On), at.Ambiguous
	s := b.site(at.instr)
	s.Transitions = append(s.Transitions, t)
}

// valueOf returns the argument or the func value that is exactly one of several places, or nil.
// A path may then know which of them it is.
func (b *builder) valueOf(at invocation, places Set) ssa.Value {
	if !at.own || len(places) < 2 && !at.Ambiguous {
		return nil
	}
	call := at.direct().Common()
	for _, v := range append(slices.Clip(call.Args), call.Value) {
		if all := b.places[v]; len(all) > 1 && !places.Any(func(p *Place) bool { return !all.Has(p) }) {
			return v
		}
	}
	return nil
}
