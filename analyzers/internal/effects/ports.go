package effects

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// Targets are what a call through a port runs.
type Targets struct {
	Methods    []summary.Method // one of these
	Decorators []summary.Method // and what these do besides passing the call on
	Complete   bool             // nothing else
	Doubtful   bool             // what only some of them do may never happen here
	Kept       bool             // one of them may keep the resource that it gives, and end it itself
}

// IsOpen reports whether an action is a call through a port that is worth following.
// What a callback does is judged where it is written.
func IsOpen(a summary.Action) bool {
	return !a.Holder.IsZero() && !a.Runs(summary.InCallback)
}

// maxDispatches bounds the methods that one instruction runs through ports. Any more are unknown code.
const maxDispatches = 128

// callTargets calls what the module puts behind a port, and reports whether nothing else can be there.
func (b *builder) callTargets(at invocation, name string) bool {
	targets := b.targets(at, name)
	if len(targets.Methods) == 0 || b.site(at.instr).dispatches >= maxDispatches {
		return false
	}
	// Whatever the receiver: that ends a decorator's recursion, and keeps layers of ports from multiplying the work.
	if b.isRepeat(at.instr, dispatched{holder: at.holder, method: name, schedule: at.Schedule, result: model.Pick(at.results, model.First)}, at.args[1:]) {
		return targets.Complete
	}
	b.site(at.instr).dispatches += len(targets.Methods)
	b.emit(at.bareEffect(model.Use, "", at.arg(0)))
	if len(at.arg(0)) == 0 {
		at = at.withReceiver(b.unseen(at))
	}
	at.Ambiguous, at.assumed = at.Ambiguous || len(targets.Methods) > 1 || !targets.Complete, true
	at.doubtful, at.kept = at.doubtful || targets.Doubtful, at.kept || targets.Kept
	for _, method := range targets.Methods {
		b.callMethod(at, method)
	}
	at.own, at.always, at.yields, at.results = false, false, false, nil
	for _, method := range targets.Decorators {
		b.callMethod(at, method)
	}
	return targets.Complete
}

func (b *builder) targets(at invocation, name string) Targets {
	if !IsOpen(summary.Action{Holder: at.holder, Circumstances: at.Circumstances}) {
		return Targets{}
	}
	return b.callees.Targets(at.holder, name)
}

// unseen stands for an object that only a callee can name.
func (b *builder) unseen(at invocation) Set {
	return Set{b.graph.Root(heap.Key{Origin: heap.Opaque, Instr: at.instr, Index: -1}, at.instr.Parent())}
}

// invokeForCallee makes the call of a method that a callee could not follow.
func (b *builder) invokeForCallee(at invocation, e Effect) {
	if !e.Holder.IsZero() && (e.Ambiguous || len(e.On) == 0) {
		e.On = e.On.Union(b.unseen(at))
	}
	if p := e.Target(); p != nil && p.Label.holder.Place != "" && !e.Holder.IsZero() {
		e.Holder = p.Label.holder // the callee's parameter has what all its callers pass
	}
	at.replayed = at.replayed || !e.Holder.IsZero()
	at.args, at.holder, at.verb = slices.Concat([]Set{e.On}, e.Args), e.Holder, e.Verb
	// Following each of these in the function that wires a service would run all of the service there.
	if e.Verb == model.Use && len(b.targets(at, e.Name).Methods) == 0 {
		b.invokeUnknown(at, e.Name, nil)
	} else {
		b.invoke(at, e.Name, nil)
	}
}

// openResults returns what stands for the results of a call that only a caller can follow.
func (b *builder) openResults(at invocation) (results []*Place) {
	call, ok := at.instr.(*ssa.Call)
	if !at.own || !ok {
		return at.results
	}
	for i := range call.Call.Signature().Results().Len() {
		if t := call.Call.Signature().Results().At(i).Type(); b.isTracked(t) && !model.IsContext(t) {
			results = list.Put(results, i, b.madeBy(call, i, heap.Opaque))
		}
	}
	return results
}
