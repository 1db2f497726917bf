package paths

import (
	"math/big"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A stack holds the pending deferred calls of a path, or the alternatives of paths that were joined.
// Alternatives share what lies below them, so n calls like this one take 2n nodes for their 2^n stacks:
//
//	if verbose { defer func() { err = annotate(err) }() }
type stack struct {
	link

	id       int     // above those of the nodes below
	tops     big.Int // the ids of its alternatives, as bits
	decisive bool    // each alternative has a call that the client's Decides selects
}

// A link is a stack's identity: a call on top of rest, or else a choice between rest and other.
type link struct {
	call        *ssa.Defer
	rest, other *stack
}

func (w *Walker) stack(l link) *stack {
	if known := w.stacks[l]; known != nil {
		return known
	}
	d := &stack{link: l, id: len(w.stacks)}
	if l.other != nil {
		d.tops.Or(&l.rest.tops, &l.other.tops)
	} else {
		d.tops.SetBit(&d.tops, d.id, 1)
	}
	d.decisive = l.rest != nil && l.rest.decisive || l.call != nil && w.Decides != nil && w.Decides(l.call)
	w.stacks[l] = d
	return d
}

// covers reports whether each alternative of other is one of d's.
func (d *stack) covers(other *stack) bool {
	return d == other || d.other != nil && new(big.Int).AndNot(&other.tops, &d.tops).Sign() == 0
}

// either returns the stack with the alternatives of both.
func (w *Walker) either(a, b *stack) *stack {
	switch {
	case a.covers(b):
		return a
	case b.covers(a):
		return b
	}
	return w.stack(link{rest: a, other: b})
}

// nodes returns d and all that lies below it, from the top down to the empty stack.
func (d *stack) nodes() []*stack {
	byID := make([]*stack, d.id+1)
	byID[d.id] = d
	var nodes []*stack
	for _, node := range slices.Backward(byID) {
		if node == nil {
			continue
		}
		nodes = append(nodes, node)
		for _, below := range []*stack{node.rest, node.other} {
			if below != nil {
				byID[below.id] = below
			}
		}
	}
	return nodes
}

// Pending returns the calls that may have been deferred, in the order in which they would run.
func (s State) Pending() []*ssa.Defer {
	var calls []*ssa.Defer
	for _, node := range s.defers.nodes() {
		if node.call != nil && !slices.Contains(calls, node.call) {
			calls = append(calls, node.call)
		}
	}
	return calls
}

// keeps reports whether a deferred call is run at each return; the others are passed over.
func (w *Walker) keeps(call *ssa.Defer) bool {
	kept, known := w.kept[call]
	if !known {
		kept = w.Matters(call)
		w.kept[call] = kept
	}
	return kept
}

// push defers a call, once however often a loop comes by.
func (w *Walker) push(s State, call *ssa.Defer) State {
	if !slices.ContainsFunc(s.defers.nodes(), func(node *stack) bool { return node.call == call }) {
		s.defers = w.stack(link{call: call, rest: s.defers})
	}
	return s
}

// runDefers runs each alternative, and joins them where they meet.
func (w *Walker) runDefers(s State) []State {
	top := s.defers
	if top == w.empty {
		return []State{s}
	}
	s.defers = w.empty
	arrived := map[*stack][]State{top: {s}}
	w.deferring++
	for _, node := range top.nodes() {
		states := arrived[node]
		if node.call != nil {
			states = Each(states, func(s State) []State { return w.step(nil, node.call, s) })
		}
		for _, below := range []*stack{node.rest, node.other} {
			if below != nil {
				arrived[below] = w.joinAll(arrived[below], slices.Clone(states))
			}
		}
	}
	w.deferring--
	return arrived[w.empty]
}
