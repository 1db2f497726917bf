package paths

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// deferred is a stack of pending calls; equal stacks are one pointer.
type deferred struct {
	call *ssa.Defer
	rest *deferred
}

// Pending returns the deferred calls, in the order in which they will run.
func (s State) Pending() []*ssa.Defer {
	var calls []*ssa.Defer
	for d := s.defers; d != nil; d = d.rest {
		calls = append(calls, d.call)
	}
	return calls
}

func (w *Walker) push(s State, call *ssa.Defer) State {
	if !w.Matters(call) || slices.Contains(s.Pending(), call) {
		return s
	}
	top := deferred{call, s.defers}
	if w.stacks[top] == nil {
		w.stacks[top] = &top
	}
	s.defers = w.stacks[top]
	return s
}

func (w *Walker) runDefers(s State) []State {
	calls := s.Pending()
	s.defers = nil
	states := []State{s}
	w.deferring++
	for _, call := range calls {
		var next []State
		for _, s := range states {
			next = w.joinAll(next, w.step(call, s))
		}
		states = next
	}
	w.deferring--
	return states
}
