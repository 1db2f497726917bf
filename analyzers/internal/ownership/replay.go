package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Script is a question about the order of effects: a small state machine
// that Replay feeds along each path. Its state starts at 0.
type Script struct {
	// Next returns the state after an effect.
	Next func(state uint64, e Effect) uint64
	// At returns the state on arriving at an instruction, before its effects.
	At func(state uint64, instr ssa.Instruction) uint64
	// Succeeds follows only the paths on which no call returns an error.
	Succeeds bool
	// Fails, if set, is a call that is taken to return an error and zero values.
	Fails *ssa.Call

	within How // Ambiguous inside a literal that is one of several, as on a list of closers: their order is unknown
}

// Replay runs a script over fn, through the literals that it runs and its
// deferred calls. It reports false if the function has too many paths.
func (f *Function) Replay(fn *ssa.Function, script Script) bool {
	w, _ := f.runScript(fn, script)
	return !w.GaveUp()
}

func (f *Function) runScript(fn *ssa.Function, script Script) (*paths.Walker, []paths.Exit) {
	var w *paths.Walker
	w = paths.NewWalker(f.index(), paths.Client{
		Matters: func(instr ssa.Instruction) bool {
			if deferred, ok := instr.(*ssa.Defer); ok {
				// Each deferred call that is kept apart may double the paths.
				return f.sites[instr] != nil || ssautil.Callee(deferred) != nil && deferred.Call.Signature().Recv() != nil
			}
			return true
		},
		Step: func(instr ssa.Instruction, s paths.State) []paths.State { return f.stepScript(w, &script, instr, s) },
		Known: func(v ssa.Value, _ paths.State) paths.Truth {
			call, _ := ssautil.Producer(v)
			switch {
			case call == nil || !ssautil.IsError(v.Type()):
			case f.makesError(v), script.Fails != nil && f.isSecondEnd(script.Fails, call):
				return paths.NonZero
			case script.Succeeds && !f.EffectsAt(call).Any(func(e Effect) bool { return e.Verb == model.Serve }):
				return paths.Zero
			}
			return paths.Unknown
		},
	})
	return w, w.Walk(fn, 0)
}

func (f *Function) stepScript(w *paths.Walker, script *Script, instr ssa.Instruction, s paths.State) []paths.State {
	if script.At != nil {
		s.Marks = script.At(s.Marks, instr)
	}
	if instr == ssa.Instruction(script.Fails) {
		sig := script.Fails.Call.Signature()
		for i := range sig.Results().Len() {
			truth := paths.Zero
			if i == ssautil.ErrorIndex(sig) {
				truth = paths.NonZero
			}
			s, _ = w.Assume(s, ssautil.Result(script.Fails, i), truth)
		}
	}
	at := f.sites[instr]
	if at != nil && at.halts {
		return nil
	}
	states := []paths.State{s}
	if at == nil {
		return states
	}
	for _, e := range at.effects {
		if script.Next != nil {
			e.Site, e.How = instr, e.How|script.within
			if w.InDefer() {
				e.How |= Deferred
			}
			states[0].Marks = script.Next(states[0].Marks, e)
		}
	}
	for _, literal := range at.detached {
		states[0] = w.Forget(literal, states[0])
	}
	outer := script.within
	for _, r := range at.runs {
		script.within = outer | r.how&Ambiguous
		states = flatMap(states, func(s paths.State) []paths.State {
			if after, ok := w.Enter(r.literal, r.call(), s); ok {
				return after
			}
			return []paths.State{s}
		})
	}
	script.within = outer
	return states
}

// isSecondEnd reports whether a Rollback follows a Commit of its transaction, and so returns ErrTxClosed.
func (f *Function) isSecondEnd(commit, rollback *ssa.Call) bool {
	return ssautil.Dominates(commit, rollback) && f.OwnEffects(rollback).Any(func(second Effect) bool {
		return second.Verb == model.Rollback && !second.How.Is(Indirect) &&
			f.OwnEffects(commit).Any(func(first Effect) bool { return first.Verb == model.Commit && first.On.Meets(second.On) })
	})
}

// swallows reports whether the function can return a nil error after the call has failed.
// A deferred literal speaks through the results of the function that defers it.
func (f *Function) swallows(call *ssa.Call) bool {
	fn := call.Parent()
	for ssautil.IsDeferred(fn) || ssautil.IsLoopBody(fn) {
		fn = fn.Parent()
	}
	failure := ssautil.ErrorIndex(fn.Signature)
	if failure < 0 {
		return false
	}
	const failed = 1
	w, exits := f.runScript(fn, Script{Fails: call, At: func(state uint64, instr ssa.Instruction) uint64 {
		if instr == ssa.Instruction(call) {
			return failed
		}
		return state
	}})
	return !w.GaveUp() && slices.ContainsFunc(exits, func(exit paths.Exit) bool {
		return exit.After.Marks == failed && w.Truth(exit.After, exit.Return.Results[failure]) == paths.Zero
	})
}
