package stops

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// callLibrary returns the events of a function that the model or the settings describe, and whether they do.
func (r *reader) callLibrary(instr ssa.CallInstruction, callee calls.Callee) (sites []Site, isLibrary bool) {
	if signals := subscription(instr, r.calls); signals != 0 {
		if signals&(Interrupt|Terminate) == Interrupt {
			sites = own(instr, Event{Verb: Interrupts})
		}
		return sites, true
	}
	op := model.Library(callee.Func)
	switch callback := model.Pick(callee.Args, op.Callback); op.Verb {
	case model.Spawn:
		return started(r.run(instr, callback, nil), refOf(model.Pick(callee.Args, op.Object))), true
	case model.Run, model.Once:
		return r.run(instr, callback, nil), true
	}
	if r.describe(callee.Func, nil).Verb == 0 {
		return nil, false
	}
	return own(instr, r.describe(callee.Func, refsOf(callee.Args))), true
}

// describe returns the event of a call of such a function. What the settings declare may have a timer, or take signals, by itself.
func (r *reader) describe(fn *types.Func, args []Ref) Event {
	declared := r.calls.Declarations.Op(fn)
	if declared.Verb == 0 {
		return eventOf(model.Library(fn), args)
	}
	e, sig := eventOf(declared, args), fn.Signature()
	e.Context, e.Settled = Ref{}, true
	i := slices.IndexFunc(slices.Collect(sig.Params().Variables()), func(param *types.Var) bool { return model.IsContext(param.Type()) })
	if first := len(args) - sig.Params().Len(); e.Verb == Drains && i >= 0 && first >= 0 && (first > 0) == (sig.Recv() != nil) {
		e.Context, e.Settled = args[first+i], false
	}
	return e
}

func eventOf(op model.Op, args []Ref) Event {
	e := Event{On: model.Pick(args, op.Object)}
	switch op.Verb {
	case model.Serve:
		if e.Verb, e.Stoppable = Serves, op.Object == model.First; !e.Stoppable {
			e.On = Ref{}
		}
		if op.Server.Has(model.ReturnsClosed) {
			e.Fate = Returned
		}
	case model.Drain:
		if e.Verb = Drains; op.Value != 0 {
			e.Context.Bounded = true
		} else if len(args) > 1 {
			e.Context = args[1]
			e.Settled = e.Context.IsZero()
		}
	case model.Kill:
		e.Verb = Kills
	case model.Done:
		e.Verb = Tells
	case model.Wait:
		e.Verb = Waits
	}
	return e
}
