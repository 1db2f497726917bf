package shutdownorder

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// takesSlot reports whether an effect may block until a semaphore has room: a send, or an Acquire.
func takesSlot(e effects.Effect) bool {
	call, isCall := e.Instr.(ssa.CallInstruction)
	switch {
	case e.Runs(summary.Elsewhere):
		return false
	case e.Verb == model.Lock:
		return isCall && model.Library(ssautil.Callee(call)).Object != 0
	}
	return e.Verb == model.Signal && (!isCall || e.InCallee) // its own call is a close
}

// holdersOfSlot returns the workers that may hold a slot until their work is done. A channel's is given back by receiving.
func (o *order) holdersOfSlot(take effects.Effect) (holders uint64) {
	for _, start := range o.starts {
		holds := take.Verb == model.Lock
		for _, e := range o.f.OwnEffects(start) {
			if take.Verb == model.Signal && e.Runs(summary.InGoroutine) {
				holds = holds && !o.works(e) || e.Verb == model.Receive && !e.Ambiguous && take.MayWake(e)
			}
		}
		if holds {
			holders |= o.bit(start, workers)
		}
	}
	return holders
}

// marksEnd reports whether an instruction waits for a context that serves as a done channel:
// only its cancel func ends it, and that is called after a drain, a wait or work, and never before.
func (o *order) marksEnd(wait ssa.Instruction) bool {
	awaited := awaitedContexts(wait)
	return len(awaited) > 0 && awaited.All(func(ctx ssa.Value) bool {
		lineage := contexts.Of(ctx)
		return lineage.RootedIn(model.Background, model.Detach) && !lineage.Opaque &&
			!slices.ContainsFunc(lineage.Cancels, func(call *ssa.Call) bool { return model.Library(ssautil.Callee(call)).Signals }) &&
			o.cancelsLate(lineage.Cancels)
	})
}

// cancelsLate reports whether the cancel funcs that some calls return are called, and only once something has ended.
func (o *order) cancelsLate(makers []*ssa.Call) (late bool) {
	isOwn := func(p *effects.Place) bool {
		return p.Label.Resource != nil && slices.ContainsFunc(makers, func(call *ssa.Call) bool { return p.Label.Resource.At == call })
	}
	for _, fn := range o.f.Family {
		if len(o.f.CallsOf(fn)) > 0 {
			continue // its effects are among its caller's
		}
		ended := false
		for _, e := range o.f.Effects(fn) {
			switch {
			case e.Runs(summary.Elsewhere):
			case e.Verb != model.Close || !e.On.Any(isOwn):
				ended = ended || stops(e) && e.Verb != model.AwaitStop || o.works(e) && fn != o.fn
			case ended:
				late = true
			case fn != o.fn || !e.Runs(summary.InDefer):
				return false
			}
		}
	}
	return late
}

// awaitedContexts returns the contexts whose end an instruction waits for, or that it gives to a callee which does.
func awaitedContexts(wait ssa.Instruction) list.Of[ssa.Value] {
	var awaited list.Of[ssa.Value]
	switch wait := wait.(type) {
	case *ssa.UnOp:
		awaited = append(awaited, contexts.DoneOf(wait.X))
	case *ssa.Select:
		for _, state := range wait.States {
			awaited = append(awaited, contexts.DoneOf(state.Chan))
		}
	case ssa.CallInstruction:
		awaited = append(awaited, contexts.Among(wait.Common().Args))
	}
	return awaited.Without(func(ctx ssa.Value) bool { return ctx == nil })
}
