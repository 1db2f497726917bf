// Package paths is the one walk of the control-flow graph. It carries a
// client's marks along a function's paths, follows nil tests and flags, runs
// deferred calls at each return, and steps into function literals.
//
// Paths with the same marks are joined, so time stays near linear in the function's size.
package paths

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Past these two, paths are joined. That may add a path that cannot happen, and loses none that can.
const (
	maxVariants = 4 // paths with equal marks and deferred calls that are kept apart at a join
	maxStacks   = 8 // and with equal marks only
)

// Past these two, the walk gives up.
const (
	maxStates    = 256 // at one block
	stepsPerTerm = 512
)

// A State is one path, or several that agree, at one instruction.
type State struct {
	Marks uint64 // the client's

	known  knowledge
	defers *stack
}

// An Exit is one way out of a function.
type Exit struct {
	Return *ssa.Return
	Before State // as the return statement left it
	After  State // when the deferred calls have run
}

// A Client says what instructions mean.
type Client struct {
	// Step returns the states that follow an instruction; none ends the path.
	// A Defer is stepped when its call runs.
	Step func(instr ssa.Instruction, s State) []State
	// Matters reports whether an instruction needs a Step.
	Matters func(instr ssa.Instruction) bool
	// Decides, if set, selects deferred calls: a path with one is never joined to a path with none.
	Decides func(call *ssa.Defer) bool
	// Start, if set, is where the question begins: a path with no marks ends where it cannot get there.
	Start ssa.Instruction
	// Known, if set, supplies a truth that the path does not show.
	Known func(v ssa.Value, s State) Truth
	// Guess, if set, is told of a branch that could go either way.
	Guess func(cond ssa.Value, s State) State
}

// A Walker walks the functions of one Index for one client.
type Walker struct {
	Client

	index     *Index
	stacks    map[link]*stack
	empty     *stack
	kept      map[*ssa.Defer]bool
	active    []*ssa.Function
	deferring int
	steps     int
}

// NewWalker returns a walker.
func NewWalker(index *Index, client Client) *Walker {
	w := &Walker{Client: client, index: index, stacks: map[link]*stack{}, kept: map[*ssa.Defer]bool{}, steps: stepsPerTerm * len(index.byShape)}
	w.empty = w.stack(link{})
	return w
}

// GaveUp reports whether the function had too many distinct paths; some were then not seen.
func (w *Walker) GaveUp() bool { return w.steps < 0 }

// InDefer reports whether the present step is part of a deferred call.
func (w *Walker) InDefer() bool { return w.deferring > 0 }

// Walk follows every path of fn.
func (w *Walker) Walk(fn *ssa.Function, marks uint64) []Exit {
	s := State{Marks: marks, defers: w.empty}
	for _, param := range fn.Params {
		if ssautil.PointsToVariable(param.Type()) {
			s.known = s.known.with(w.index.cell(param), w.index.byShape[shape{op: opEntry, of: param}])
		}
	}
	return w.run(fn, s)
}

// A frame is one call of a function.
type frame struct {
	*layout

	fn     *ssa.Function
	leads  []bool   // to the client's Start, by block index; nil if that rules no block out
	points []*point // by position; nil where no path has come
	next   int
	exits  []Exit
}

// A point is the start of a block, with the states that have come there and those of them that are still to go on.
type point struct{ seen, pending []State }

func (w *Walker) run(fn *ssa.Function, start State) []Exit {
	l := w.index.layouts[fn]
	f := &frame{layout: l, fn: fn, points: make([]*point, len(l.order))}
	if w.Start != nil && w.Start.Parent() == fn && len(w.active) == 0 {
		f.leads = make([]bool, len(fn.Blocks))
		f.markLeading(w.Start.Block())
	}
	w.active = append(w.active, fn)
	f.points[0] = &point{pending: []State{start}}
	for f.next < len(l.order) && !w.GaveUp() {
		position := f.next
		f.next++
		if p := f.points[position]; p != nil && len(p.pending) > 0 {
			states := p.pending
			p.pending = nil
			w.block(f, l.order[position].Instrs, states)
		}
	}
	w.active = w.active[:len(w.active)-1]
	return f.exits
}

func (f *frame) markLeading(block *ssa.BasicBlock) {
	if !f.leads[block.Index] {
		f.leads[block.Index] = true
		for _, pred := range block.Preds {
			f.markLeading(pred)
		}
	}
}

func (w *Walker) block(f *frame, instrs []ssa.Instruction, states []State) {
	var spare []State
	for i, instr := range instrs {
		if w.steps -= len(states); w.GaveUp() {
			return
		}
		if call, ok := instr.(*ssa.Defer); ok && !w.keeps(call) {
			continue
		}
		next := spare[:0]
		for _, s := range states {
			switch instr := instr.(type) {
			case *ssa.Defer:
				next = append(next, w.push(s, instr))
			case *ssa.RunDefers:
				w.leave(f, instrs[i+1:], s, w.runDefers(s))
			case *ssa.Return:
				w.leave(f, instrs[i:], s, []State{s})
			case *ssa.Jump:
				w.enter(f, instr.Block(), instr.Block().Succs[0], s)
			case *ssa.If:
				w.branch(f, instr, s)
			default:
				next = w.step(next, instr, s)
			}
		}
		states, spare = next, states
	}
}

// leave runs the end of a returning block, which only loads the results.
func (w *Walker) leave(f *frame, instrs []ssa.Instruction, before State, states []State) {
	for _, s := range states {
		for _, instr := range instrs {
			s = w.track(instr, s)
		}
		f.exits = append(f.exits, Exit{Return: instrs[len(instrs)-1].(*ssa.Return), Before: before, After: s})
	}
}

func (w *Walker) branch(f *frame, branch *ssa.If, s State) {
	cond := w.index.byValue[branch.Cond]
	if w.Guess != nil && w.truth(s, cond) == Unknown {
		s = w.Guess(branch.Cond, s)
	}
	for i, truth := range []Truth{NonZero, Zero} {
		from, to := branch.Block(), branch.Block().Succs[i]
		if s.Marks == 0 && f.leads != nil {
			if !f.leads[to.Index] {
				continue
			}
			// Each resource in a long switch would otherwise pay for all the cases above it.
			for f.isCase[to.Index] && !f.leads[to.Succs[0].Index] {
				from, to = to, to.Succs[1]
			}
		}
		if taken, ok := w.assume(s, cond, truth); ok {
			w.enter(f, from, to, taken)
		}
	}
}

// enter carries a state along an edge.
func (w *Walker) enter(f *frame, from, to *ssa.BasicBlock, s State) {
	position := f.position[to.Index]
	loops := position <= f.position[from.Index]
	remade := func(t *term) bool { return loops && t.owner == f.fn && t.born >= position }

	before := s.known
	s.known = s.known.without(w.index, remade)
	edge := slices.Index(to.Preds, from)
	for _, instr := range to.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		if isTracked(phi.Type()) {
			equals, truth := before.resolve(w.index.byValue[phi.Edges[edge]])
			if remade(equals) || truth == Zero {
				equals = w.index.known(truth)
			}
			s.known = s.known.with(w.index.byValue[phi], equals)
		}
	}
	s.known = s.known.pruned(func(t *term) bool {
		return t.owner == f.fn && t.lastUse < f.earliest[position] && !slices.ContainsFunc(t.readers, w.keeps)
	})

	if f.points[position] == nil {
		f.points[position] = new(point)
	}
	p := f.points[position]
	seen, joined, fresh := w.join(p.seen, s)
	if !fresh {
		return
	}
	if len(seen) > maxStates {
		w.steps = -1
	}
	p.seen = seen
	p.pending, _, _ = w.join(p.pending, joined)
	f.next = min(f.next, position)
}

// join adds a state to those at one place. It returns the state as joined,
// and false if the others already cover it.
func (w *Walker) join(states []State, s State) ([]State, State, bool) {
	var alike, sameCalls match
	for i, other := range states {
		if other.Marks != s.Marks || other.defers.decisive != s.defers.decisive {
			continue
		}
		both := other.known.common(w.index, s.known)
		if other.defers.covers(s.defers) {
			if slices.Equal(both, other.known) {
				return states, s, false
			}
			sameCalls.add(i, both)
		}
		alike.add(i, both)
	}
	nearest := sameCalls
	if sameCalls.count < maxVariants {
		if nearest = alike; alike.count < maxStacks {
			return append(states, s), s, true
		}
	}
	joined := &states[nearest.index]
	joined.known, joined.defers = nearest.shared, w.either(joined.defers, s.defers)
	return states, *joined, true
}

// A match is, of some states, the one that shares most knowledge with another.
type match struct {
	count, index int
	shared       knowledge
}

func (m *match) add(index int, shared knowledge) {
	if m.count++; m.count == 1 || len(shared) > len(m.shared) {
		m.index, m.shared = index, shared
	}
}

func (w *Walker) joinAll(states, more []State) []State {
	if len(states) == 0 && len(more) == 1 {
		return more
	}
	for _, s := range more {
		states, _, _ = w.join(states, s)
	}
	return states
}

// Each returns the states that a step leads to from all the given ones.
func Each(states []State, step func(State) []State) []State {
	var next []State
	for _, s := range states {
		next = append(next, step(s)...)
	}
	return next
}
