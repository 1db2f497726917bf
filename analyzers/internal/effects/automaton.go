package effects

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// An Automaton is a question about the order of effects: a small state machine
// that is fed along each path. Its state starts at 0.
type Automaton struct {
	// Next returns the state after an effect. site is the instruction on the path; the
	// effect's own may be in a goroutine that it starts.
	Next func(state uint64, site ssa.Instruction, e Effect) uint64
	// At returns the state on arriving at an instruction, before its effects.
	At func(state uint64, instr ssa.Instruction) uint64
	// Learn adds to what a path knows at an instruction, and reports false to end the path.
	Learn func(w *paths.Walker, instr ssa.Instruction, s paths.State) (paths.State, bool)
	// Succeeds follows only the paths on which no call returns an error.
	Succeeds bool
	// Fails, if set, is a call that is taken to return an error and zero values. Only the paths through it are sure to be followed.
	Fails *ssa.Call
}

// Run feeds an automaton the paths of fn, through the literals that it runs and its
// deferred calls. If the function has too many, it records that and reports false.
func (b *Body) Run(fn *ssa.Function, gaps *incomplete.Log, automaton Automaton) bool {
	w, _ := b.Walk(fn, gaps, automaton)
	return !w.GaveUp()
}

// A run is one automaton on its way through a body.
type run struct {
	Automaton
	*paths.Walker

	body      *Body
	ambiguous bool // it is in a literal that is one of several, as on a list of closers: their order is unknown
}

// Walk is [Body.Run] for a question about what the function returns.
func (b *Body) Walk(fn *ssa.Function, gaps *incomplete.Log, automaton Automaton) (*paths.Walker, []paths.Exit) {
	r := &run{Automaton: automaton, body: b}
	r.Walker = paths.NewWalker(b.Paths(), paths.Client{Matters: r.matters, Step: r.step, Known: r.known})
	if r.Fails != nil {
		r.Start = r.Fails
	}
	exits := r.Walk(fn, 0)
	if r.GaveUp() {
		gaps.TooManyPaths(fn)
	}
	return r.Walker, exits
}

// matters leaves out the deferred calls that do nothing of note: each that is kept runs again at every return.
func (r *run) matters(instr ssa.Instruction) bool {
	deferred, ok := instr.(*ssa.Defer)
	return !ok || r.body.sites[instr] != nil || ssautil.Callee(deferred) != nil && deferred.Call.Signature().Recv() != nil
}

func (r *run) known(v ssa.Value, _ paths.State) paths.Truth {
	call, _ := ssautil.Producer(v)
	switch {
	case call == nil || !ssautil.IsError(v.Type()):
	case r.body.MakesError(v), r.Fails != nil && r.body.isSecondEnd(r.Fails, call):
		return paths.NonZero
	case r.Succeeds && !r.body.EffectsAt(call).Any(func(e Effect) bool { return e.Verb == model.Serve }):
		return paths.Zero
	}
	return paths.Unknown
}

func (r *run) step(instr ssa.Instruction, s paths.State) []paths.State {
	if r.At != nil {
		s.Marks = r.At(s.Marks, instr)
	}
	if instr == ssa.Instruction(r.Fails) {
		sig := r.Fails.Call.Signature()
		for i := range sig.Results().Len() {
			s, _ = r.Assume(s, ssautil.Result(r.Fails, i), paths.TruthOf(i == ssautil.ErrorIndex(sig)))
		}
	}
	if r.Learn != nil {
		var possible bool
		if s, possible = r.Learn(r.Walker, instr, s); !possible {
			return nil
		}
	}
	site := r.body.sites[instr]
	switch {
	case site == nil:
		return []paths.State{s}
	case site.Halts:
		return nil
	}
	for _, e := range site.Effects {
		if e.Ambiguous = e.Ambiguous || r.ambiguous; r.InDefer() {
			e.Schedule |= summary.InDefer
		}
		if r.Next != nil {
			s.Marks = r.Next(s.Marks, instr, e)
		}
	}
	for _, literal := range site.Detached {
		s = r.Forget(literal, s)
	}
	states, outer := []paths.State{s}, r.ambiguous
	for _, call := range site.Literals {
		r.ambiguous = outer || call.Ambiguous
		states = paths.Each(states, func(s paths.State) []paths.State {
			if after, ok := r.Enter(call.Literal, call.Direct, s); ok {
				return after
			}
			return []paths.State{s}
		})
	}
	r.ambiguous = outer
	return states
}

// isSecondEnd reports whether a Rollback follows a Commit of its transaction, and so returns ErrTxClosed.
func (b *Body) isSecondEnd(commit, rollback *ssa.Call) bool {
	return ssautil.Dominates(commit, rollback) && b.OwnEffects(rollback).Any(func(second Effect) bool {
		return second.Verb == model.Rollback && !second.InCallee &&
			b.OwnEffects(commit).Any(func(first Effect) bool { return first.Verb == model.Commit && first.On.Meets(second.On) })
	})
}
