package stops

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Loop is one that goes on for as long as nothing stops it, as a worker's does. It is not one that counts or retries.
type Loop struct {
	ssautil.Loop

	contexts []ssa.Value // whose end makes it leave
	channels []Cue       // likewise
	fallible bool        // so does an error
}

// WorkerLoop returns the loop with a head, if there is one and it is a worker's.
func WorkerLoop(head *ssa.BasicBlock) (Loop, bool) {
	l := Loop{Loop: ssautil.LoopAt(head)}
	for _, block := range l.Blocks() {
		for i, next := range block.Succs {
			if _, panics := next.Instrs[len(next.Instrs)-1].(*ssa.Panic); !l.Has(next) && !panics && !l.addExit(block.Instrs[len(block.Instrs)-1].(*ssa.If), i == 0) {
				return Loop{}, false
			}
		}
	}
	return l, l.Has(head)
}

// addExit notes what makes the loop leave by a branch, and reports whether that is a stop or a failure.
func (l *Loop) addExit(branch *ssa.If, holds bool) bool {
	if chosen := ssautil.SelectCase(branch.Cond); chosen != nil {
		return holds && chosen.Dir == types.RecvOnly && l.addChannel(chosen.Chan, false)
	}
	if channel := testedChannel(branch); channel != nil && !holds {
		return carries(channel, model.IsTime) || l.addChannel(channel, true) // a ticker's is never closed
	}
	tested, isNil := ssautil.NilTest(branch.Cond, holds)
	if tested == nil || isNil || !ssautil.IsError(tested.Type()) {
		l.fallible = true
		return ssautil.IsOnError(branch)
	}
	if call, ok := origin.Sole(tested).(*ssa.Call); ok && model.TellsWhyDone(ssautil.Callee(call)) {
		l.contexts = append(l.contexts, call.Call.Value)
	} else {
		l.fallible = true
	}
	return true
}

func (l *Loop) addChannel(channel ssa.Value, onlyClose bool) bool {
	if ctx := contexts.DoneOf(origin.Sole(channel)); ctx != nil {
		l.contexts = append(l.contexts, ctx)
	} else {
		l.channels = append(l.channels, Cue{Ref: refOf(channel), OnlyClose: onlyClose})
	}
	return !isTimer(channel)
}

// testedChannel returns the channel of which a branch asks whether it is still open, or nil.
func testedChannel(branch *ssa.If) ssa.Value {
	isOpen, ok := branch.Cond.(*ssa.Extract)
	if !ok || isOpen.Index != 1 {
		return nil
	}
	if receive, ok := isOpen.Tuple.(*ssa.UnOp); ok && receive.Op == token.ARROW {
		return receive.X
	}
	if _, ok := isOpen.Tuple.(*ssa.Select); ok {
		for cond, holds := range ssautil.Guards(branch) {
			if chosen := ssautil.SelectCase(cond); chosen != nil && holds {
				return chosen.Chan
			}
		}
	}
	return nil
}

// loopAt returns the events of the worker's loop with a head, if there is one.
func (r *reader) loopAt(head *ssa.BasicBlock) []Site {
	l, ok := WorkerLoop(head)
	if !ok {
		return nil
	}
	return append(r.endless(l, head), l.scheduled()...)
}

// scheduled returns the calls of a caller's funcs in a loop that a context ends.
func (l Loop) scheduled() (sites []Site) {
	if len(l.contexts) == 0 || l.EmptiesQueue() {
		return nil
	}
	for _, call := range l.Calls() {
		if job := call.Common().Value; !call.Common().IsInvoke() && refOf(job).IsParameter() {
			given := contexts.Among(call.Common().Args)
			sites = append(sites, own(call, Event{
				Verb: Schedules, On: refOf(job), Context: refOf(l.contexts[0]), Given: given != nil && slices.ContainsFunc(chainOf(given), l.EndsWith),
			})...)
		}
	}
	return sites
}

// endless returns the event of a loop that nothing but a stop ends. An error may be how one learns of a stop.
func (r *reader) endless(l Loop, head *ssa.BasicBlock) []Site {
	if l.fallible || slices.ContainsFunc(l.Calls(), func(call ssa.CallInstruction) bool { return r.halts(call) && !ssautil.IsOnError(call) }) {
		return nil
	}
	cues := slices.Clone(l.channels)
	for _, ctx := range l.contexts {
		cues = append(cues, Cue{Ref: refOf(ctx)})
	}
	return r.runs(head.Instrs[0], cues)
}

func (r *reader) runs(instr ssa.Instruction, until []Cue) []Site {
	e := Event{Verb: Runs, Until: until}
	if !r.fields.resolve(&e) {
		return nil
	}
	return own(instr, e)
}

// EndsWith reports whether the end of a context makes the loop leave.
func (l Loop) EndsWith(ctx ssa.Value) bool {
	return slices.ContainsFunc(l.contexts, func(stop ssa.Value) bool { return refOf(stop).Is(refOf(ctx)) })
}

// EmptiesQueue reports whether the loop ends with a channel that its own declaration makes, as one that shares out a list does.
func (l Loop) EmptiesQueue() bool {
	return slices.ContainsFunc(l.channels, func(cue Cue) bool { return cue.OnlyClose && cue.Value() != nil && isFresh(cue.Value()) })
}
