package ownership

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A follower walks a function's paths for one trace.
type follower struct {
	*Trace
	*paths.Walker

	steps   map[ssa.Instruction]*Step
	literal bool // take only what the code shows of an error
	mayEnd  bool // something in the function may end the resource
}

// follow fills in the trace, and reports false if the function has too many paths.
func (t *Trace) follow() bool {
	w := &follower{Trace: t, steps: map[ssa.Instruction]*Step{}}
	w.Walker = paths.NewWalker(t.owner.index(), paths.Client{Step: w.step, Matters: w.matters, Known: w.known, Guess: w.guess})
	w.mayEnd = t.owner.Effects(t.Fn).Any(t.EndsIn)
	w.takenBack = t.Body != nil
	var start Marks
	if t.IsBorrowed() || t.Body != nil {
		start = born
	}
	for _, exit := range w.Walk(t.Fn, uint64(start)) {
		if marks(exit.After).Has(born) {
			w.leave(exit)
		}
	}
	slices.SortStableFunc(t.Steps, func(a, b *Step) int { return cmp.Compare(a.Instr.Pos(), b.Instr.Pos()) })
	slices.SortStableFunc(t.Exits, func(a, b Exit) int {
		return cmp.Or(cmp.Compare(t.rank(a), t.rank(b)), cmp.Compare(a.Pos(), b.Pos()))
	})
	return !w.GaveUp()
}

func marks(s paths.State) Marks { return Marks(s.Marks) }

func (w *follower) mark(s paths.State, more Marks) paths.State {
	if m := marks(s); m.Has(born) {
		s.Marks = uint64(m.then(more, w.InDefer()))
	} else if more.Has(Handed | Lent) {
		s.Marks = uint64(m | registered)
	}
	return s
}

func (w *follower) matters(instr ssa.Instruction) bool {
	s := w.owner.sites[instr]
	if _, deferred := instr.(*ssa.Defer); deferred && s != nil {
		// Each deferred call that is kept apart may double the paths.
		return s.halts || len(s.runs) > 0 || s.effects.Any(func(e Effect) bool {
			return w.Touches(e) || e.On.Meets(w.From) || e.Kind == model.Cancel && w.Kind.Is(model.Rows|model.Row)
		})
	}
	return s != nil || instr == w.At
}

func (w *follower) step(instr ssa.Instruction, s paths.State) []paths.State {
	states := []paths.State{s}
	if at := w.owner.sites[instr]; at != nil {
		w.record(instr, at, s)
		if at.halts || marks(s).Has(born) && at.refuses.within(w.holders) || at.expects != nil && w.Truth(s, at.expects) == paths.Zero {
			return nil
		}
		states = w.applySite(instr, at, s)
	}
	if instr != w.At || w.Body != nil {
		return states
	}
	var obtained []paths.State
	for _, s := range states {
		if s, ok := w.obtainOn(s); ok {
			obtained = append(obtained, s)
		}
	}
	return obtained
}

func (w *follower) record(instr ssa.Instruction, at *site, s paths.State) {
	if !marks(s).Has(born) || len(at.effects) == 0 {
		return
	}
	step := w.steps[instr]
	if step == nil {
		step = &Step{Instr: instr, Effects: at.effects, InDefer: w.InDefer()}
		w.steps[instr] = step
		w.Steps = append(w.Steps, step)
	}
	if !slices.Contains(step.Before, marks(s)) {
		step.Before = append(step.Before, marks(s))
	}
}

// obtainOn follows only the path on which the obtaining call succeeds.
func (w *follower) obtainOn(s paths.State) (paths.State, bool) {
	before := marks(s)
	if before.Has(born) && !w.isEndedNextTime() {
		w.Exits = append(w.Exits, Exit{At: w.At, Before: before, After: before, Pending: s.Pending(), Again: true})
	}
	s.Marks = uint64(born | before&registered)
	if before.Has(registered) || !w.Owed { // a callee has ended it, or keeps it
		s.Marks |= uint64(Handed)
	}
	call, ok := w.At.(*ssa.Call)
	if !ok {
		return s, false // go or defer: there is no result to own
	}
	if isTestedInField(ssautil.Result(call, ssautil.ErrorIndex(call.Call.Signature()))) {
		s = w.mark(s, Guarded) // tests of that field are not followed
	}
	return w.assumeResults(s, call, append(slices.Clip(w.Then), Fact{Index: ssautil.ErrorIndex(call.Call.Signature()), Truth: paths.Zero}))
}

// isEndedNextTime reports whether a loop keeps the resource of one pass and ends it after obtaining the next.
func (w *follower) isEndedNextTime() bool {
	return w.owner.Effects(w.Fn).Any(func(e Effect) bool {
		return w.EndsIn(e) && ssautil.Dominates(w.At, e.Instr) && slices.ContainsFunc(e.Instr.Operands(nil), func(operand *ssa.Value) bool {
			previous, ok := (*operand).(*ssa.Phi)
			return ok && ssautil.Dominates(previous, w.At) && w.Holds(previous)
		})
	})
}

func (w *follower) assumeResults(s paths.State, instr ssa.Instruction, facts []Fact) (paths.State, bool) {
	for _, fact := range facts {
		result, _ := instr.(ssa.Value)
		if call, isCall := instr.(ssa.CallInstruction); isCall {
			result = ssautil.Result(call, fact.Index)
		}
		var ok bool
		if s, ok = w.Assume(s, result, fact.Truth); !ok {
			return s, false
		}
	}
	return s, true
}

func (w *follower) applySite(instr ssa.Instruction, at *site, s paths.State) []paths.State {
	if instr != w.At && slices.ContainsFunc(at.keeps, w.handsOn) {
		s = w.mark(s, Handed)
	}
	handlings := slices.DeleteFunc(slices.Clone(at.handlings), func(h handling) bool { return !h.on.Has(w.Place) })
	for _, e := range at.effects {
		if e.Verb == model.Scan && w.Kind == model.Rows && e.On.Has(w.Place) && !e.How.Is(Elsewhere) &&
			!slices.ContainsFunc(handlings, func(h handling) bool { return h.kind == model.Rows }) {
			// A helper that scans one row takes the rows as a pgx.Row or as its own interface.
			handlings = []handling{{on: e.On, kind: model.Rows, outcomes: scanOutcomes(instr)}}
		} else if instr != w.At && !at.conditional {
			s = w.mark(s, w.marksFrom(e))
		}
	}
	for _, literal := range at.detached {
		s = w.Forget(literal, s)
	}
	states := []paths.State{s}
	for _, r := range at.runs {
		states = flatMap(states, func(s paths.State) []paths.State { return w.applyRun(r, s) })
	}
	for _, h := range handlings {
		states = flatMap(states, func(s paths.State) []paths.State { return w.applyHandling(instr, at, h, s) })
	}
	return states
}

func flatMap(states []paths.State, step func(paths.State) []paths.State) []paths.State {
	var next []paths.State
	for _, s := range states {
		next = append(next, step(s)...)
	}
	return next
}

// handsOn reports whether a store puts the resource where this call of the function does not end.
func (w *follower) handsOn(k keep) bool {
	if !k.values.within(w.holders) {
		return false
	}
	root := k.address.root
	if w.IsBorrowed() {
		return false // the summary shows the store, and the owner judges it
	}
	return root.origin != local || k.address.inCollection() || isAncestor(root.owner, w.Fn)
}

// marksFrom returns what an effect leaves on the resource, on whatever path.
func (w *follower) marksFrom(e Effect) Marks {
	switch {
	case w.endsSource(e) && e.How.Is(Elsewhere):
		return Handed
	case w.endsSource(e):
		return Ended | Unsure
	case e.Verb == model.Commit && w.isSavepointThatWrote(e.Target()):
		return Wrote | MayHaveWritten
	case !w.Touches(e):
		return 0
	case e.Verb == model.Replace:
		return Handed
	case e.How.Is(Writes):
		return Wrote | MayHaveWritten
	case e.How.Is(MayWrite):
		return MayHaveWritten
	case e.How.Is(exact) && !e.How.Is(Elsewhere) && e.Verb != model.Lend:
		return 0
	}
	return w.unsureMarks(e)
}

// unsureMarks returns what an effect leaves that may or may not happen.
func (w *follower) unsureMarks(e Effect) Marks {
	more := marksOf(e)
	// A goroutine that reads one row does not take the rows over.
	readsOne := e.Verb == model.Next && !ssautil.InLoop(e.Instr) && !e.How.Is(Indirect) || e.Verb == model.Scan && w.Kind == model.Rows
	switch {
	case e.Verb == model.Err && e.How.Is(ErrorLost):
		return 0
	case e.How.Is(Elsewhere) && readsOne:
		return Checked
	case e.How.Is(Elsewhere) && more.Has(Ended|Lent), e.Verb == model.Lend && w.Kind == model.Cancel:
		return Handed
	case more.Has(Ended):
		return more | Unsure
	}
	return more
}

func (w *follower) isSavepointThatWrote(p *Place) bool {
	return p != nil && p.resource != nil && p.resource.From.Only() == w.Place &&
		w.owner.Effects(w.Fn).Any(func(e Effect) bool { return e.How.Is(Writes) && e.On.Has(p) })
}

func (w *follower) applyHandling(instr ssa.Instruction, at *site, h handling, s paths.State) []paths.State {
	on := h.on
	if h.value != nil {
		if on = w.owner.Places(w.Value(s, h.value)); !on.Has(w.Place) {
			return []paths.State{s} // on this path the variable has been set to something else
		}
	}
	var hide, add Marks
	if len(on) > 1 || h.unsure && h.value == nil || h.kind != w.Kind || w.IsBorrowed() && w.Place.StandsForMany() {
		add = Unsure
	}
	lost := at.effects.Any(func(e Effect) bool { return e.Verb == model.Err && e.On.Has(w.Place) && e.How.Is(ErrorLost) })
	if lost && !at.effects.Any(func(e Effect) bool { return e.Verb == model.Err && e.On.Has(w.Place) && !e.How.Is(ErrorLost) }) {
		hide = Checked
	}
	var states []paths.State
	for _, outcome := range h.outcomes {
		next, ok := w.assumeArguments(s, h.args, outcome.Given)
		if ok {
			next, ok = w.assumeResults(next, instr, outcome.Then)
		}
		if more := outcome.Marks &^ hide; ok && more.Has(Ended) {
			states = append(states, w.mark(next, more|add))
		} else if ok {
			states = append(states, w.mark(next, more))
		}
	}
	return states
}

func (w *follower) assumeArguments(s paths.State, args []ssa.Value, facts []Fact) (paths.State, bool) {
	for _, fact := range facts {
		ok := true
		switch {
		case fact.Index >= len(args):
		case fact.Target:
			s, ok = w.AssumeTarget(s, args[fact.Index], fact.Truth)
		default:
			s, ok = w.Assume(s, args[fact.Index], fact.Truth)
		}
		if !ok {
			return s, false
		}
	}
	return s, true
}

func (w *follower) applyRun(r run, s paths.State) []paths.State {
	if states, ok := w.Enter(r.literal, r.call(), s); ok {
		return states
	}
	if w.owner.Effects(r.literal).Any(w.Touches) {
		s = w.mark(s, Handed)
	}
	return []paths.State{w.Forget(r.literal, s)}
}

// call returns the instruction if it calls the literal directly.
func (r run) call() ssa.CallInstruction {
	if !r.direct {
		return nil
	}
	return r.by.(ssa.CallInstruction)
}
