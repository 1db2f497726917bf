package lifetime

import (
	"cmp"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A follower walks a function's paths for one trace.
type follower struct {
	*Trace
	*paths.Walker

	steps     map[ssa.Instruction]*Step
	shownOnly bool        // take only what the code shows of an error
	mayEnd    func() bool // something in the function may end the resource
}

// follow fills in the trace, and reports false if the function has too many paths.
func (t *Trace) follow() bool {
	w := &follower{Trace: t, steps: map[ssa.Instruction]*Step{}}
	w.mayEnd = sync.OnceValue(func() bool { return t.body.Effects(t.Fn).Any(t.EndsIn) })
	w.Walker = paths.NewWalker(t.body.Paths(), paths.Client{
		Step: w.step, Matters: w.matters, Decides: t.mayEndIn, Start: t.At, Known: w.known, Guess: w.guess,
	})
	w.takenBack = t.Body != nil
	var start summary.State
	if t.IsBorrowed() || t.Body != nil {
		start = summary.Obtained
	}
	for _, exit := range w.Walk(t.Fn, uint64(start)) {
		if stateOf(exit.After).Has(summary.Obtained) {
			w.leave(exit)
		}
	}
	slices.SortStableFunc(t.Steps, func(a, b *Step) int { return cmp.Compare(a.Instr.Pos(), b.Instr.Pos()) })
	slices.SortStableFunc(t.Exits, func(a, b Exit) int {
		return cmp.Or(cmp.Compare(t.rank(a), t.rank(b)), cmp.Compare(a.Pos(), b.Pos()))
	})
	return !w.GaveUp()
}

func stateOf(s paths.State) summary.State { return summary.State(s.Marks) }

func (w *follower) then(s paths.State, more summary.State) paths.State {
	if state := stateOf(s); state.Has(summary.Obtained) {
		s.Marks = uint64(state.Then(more, w.InDefer()))
	} else if more.Has(summary.Escaped | summary.Lent) {
		s.Marks = uint64(state | summary.Registered)
	}
	return s
}

// matters leaves out the deferred calls that are about other things: each that is kept runs again at every return.
func (w *follower) matters(instr ssa.Instruction) bool {
	site := w.body.Site(instr)
	if _, deferred := instr.(*ssa.Defer); !deferred || site == nil {
		return site != nil || instr == w.At
	}
	return site.Halts || site.Effects.Any(w.concerns) || slices.ContainsFunc(site.Literals, func(call effects.LiteralCall) bool {
		return w.Assigns(call.Literal) || !w.isAloof(call.Literal)
	})
}

func (w *follower) concerns(e effects.Effect) bool {
	return w.Touches(e) || e.On.Meets(w.From) || w.isCancel(e)
}

// isAloof reports whether a literal always returns, and neither works nor has to do with the resource:
//
//	defer func() { mu.Unlock(); otherRows.Close() }()
func (w *follower) isAloof(literal *ssa.Function) bool {
	for instr := range ssautil.Instructions[ssa.Instruction](literal) {
		site := w.body.Site(instr)
		if _, panics := instr.(*ssa.Panic); panics || site != nil && (site.Halts || len(site.Literals) > 0 || slices.ContainsFunc(site.Stores, w.escapesBy)) {
			return false
		}
	}
	return !w.body.Effects(literal).Any(func(e effects.Effect) bool {
		return w.concerns(e) || e.Verb == model.Block || e.Verb.IsOnResource() && e.Verb != model.Close && e.Verb != model.Rollback
	})
}

func (w *follower) step(instr ssa.Instruction, s paths.State) []paths.State {
	states := []paths.State{s}
	if site := w.body.Site(instr); site != nil {
		w.record(instr, site, s)
		if site.Halts || stateOf(s).Has(summary.Obtained) && site.Refused.Within(w.holders) || site.Expected != nil && w.Truth(s, site.Expected) == paths.Zero {
			return nil
		}
		states = w.applySite(instr, site, s)
		w.noteLoss(instr, s, states)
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

func (w *follower) record(instr ssa.Instruction, site *effects.Site, s paths.State) {
	if !stateOf(s).Has(summary.Obtained) || len(site.Effects) == 0 {
		return
	}
	step := w.steps[instr]
	if step == nil {
		step = &Step{Instr: instr, Effects: site.Effects, InDefer: w.InDefer()}
		w.steps[instr] = step
		w.Steps = append(w.Steps, step)
	}
	if !slices.Contains(step.Before, stateOf(s)) {
		step.Before = append(step.Before, stateOf(s))
	}
}

// obtainOn follows only the path on which the obtaining call succeeds.
func (w *follower) obtainOn(s paths.State) (paths.State, bool) {
	before := stateOf(s)
	if before.Has(summary.Obtained) && !w.isEndedNextTime() {
		w.Exits = append(w.Exits, Exit{At: w.At, Before: before, After: before, Pending: s.Pending(), Again: true})
	}
	s.Marks = uint64(summary.Obtained | before&summary.Registered)
	if before.Has(summary.Registered) || !w.Owed || w.Buried { // a callee has ended or stored it
		s.Marks |= uint64(summary.Escaped)
	}
	if w.Several && !w.IsAlone(summary.Ended) { // a loop over the slice seems to have a path that skips it
		s.Marks |= uint64(summary.Escaped)
	}
	call, ok := w.At.(*ssa.Call)
	if !ok {
		return s, false // go or defer: there is no result to own
	}
	if isTestedInField(ssautil.ErrorResult(call)) {
		s = w.then(s, summary.Flagged) // tests of that field are not followed
	}
	return w.assumeResults(s, call, append(slices.Clip(w.Then), summary.Condition{Index: ssautil.ErrorIndex(call.Call.Signature()), Truth: paths.Zero}))
}

// isEndedNextTime reports whether a loop keeps the resource of one pass and ends it after obtaining the next.
func (w *follower) isEndedNextTime() bool {
	return w.body.Effects(w.Fn).Any(func(e effects.Effect) bool {
		return w.EndsIn(e) && ssautil.Dominates(w.At, e.Instr) && slices.ContainsFunc(e.Instr.Operands(nil), func(operand *ssa.Value) bool {
			previous, ok := (*operand).(*ssa.Phi)
			return ok && ssautil.Dominates(previous, w.At) && w.Holds(previous)
		})
	})
}

func (w *follower) assumeResults(s paths.State, instr ssa.Instruction, conditions []summary.Condition) (paths.State, bool) {
	for _, c := range conditions {
		result, _ := instr.(ssa.Value)
		if call, isCall := instr.(ssa.CallInstruction); isCall {
			result = ssautil.Result(call, c.Index)
		}
		var ok bool
		if s, ok = w.Assume(s, result, c.Truth); !ok {
			return s, false
		}
	}
	return s, true
}

func (w *follower) applySite(instr ssa.Instruction, site *effects.Site, s paths.State) []paths.State {
	if instr != w.At && slices.ContainsFunc(site.Stores, w.escapesBy) {
		s = w.then(s, summary.Escaped)
	}
	transitions := slices.DeleteFunc(slices.Clone(site.Transitions), func(tr effects.Transition) bool { return !tr.On.Has(w.Place) })
	for _, e := range site.Effects {
		if e.Verb == model.Scan && w.Kind.Has(model.Cursor) && e.On.Has(w.Place) && !e.Runs(summary.Elsewhere) &&
			!slices.ContainsFunc(transitions, func(tr effects.Transition) bool { return tr.Kind.Has(model.Cursor) }) {
			// A helper that scans one row takes the rows as a pgx.Row or as its own interface.
			transitions = []effects.Transition{{On: e.On, Kind: w.Kind, Outcomes: effects.ScanOutcomes(instr)}}
		} else if instr != w.At && !site.Conditional {
			s = w.then(s, w.stateFrom(e))
		}
	}
	for _, literal := range site.Detached {
		s = w.Forget(literal, s)
	}
	states := []paths.State{s}
	for _, call := range site.Literals {
		// A hook that the callee runs once it has ended a transaction is no part of its life.
		isHook := w.Kind.Has(model.Transactional) && site.Effects[:call.After].Any(w.EndsIn) && !w.body.Effects(call.Literal).Any(w.EndsIn)
		states = paths.Each(states, func(s paths.State) []paths.State {
			if isHook {
				return []paths.State{w.Forget(call.Literal, s)}
			}
			return w.applyLiteral(call, s)
		})
	}
	for _, tr := range transitions {
		states = paths.Each(states, func(s paths.State) []paths.State { return w.applyTransition(instr, site, tr, s) })
	}
	return states
}

// escapesBy reports whether a store puts the resource where this call of the function does not end.
func (w *follower) escapesBy(store effects.Store) bool {
	if !store.Values.Within(w.holders) {
		return false
	}
	root := store.Address.Root()
	if w.IsBorrowed() {
		return false // the summary shows the store, and the owner judges it
	}
	return root.Origin() != heap.Local || store.Address.IsInCollection() || root.Outlives(w.Fn)
}

// stateFrom returns what an effect leaves on the resource, on whatever path.
func (w *follower) stateFrom(e effects.Effect) summary.State {
	switch {
	case (w.endsSource(e) || w.isCancel(e)) && e.Runs(summary.Elsewhere):
		return summary.Escaped
	case w.isCancel(e):
		return cancelled
	case w.endsSource(e):
		return summary.Ended | summary.Presumed
	case e.Verb == model.Commit && w.isSavepointThatWrote(e.Target()):
		return summary.Wrote | summary.MayHaveWritten
	case !w.Touches(e):
		return 0
	case e.Verb == model.Replace:
		return summary.Escaped
	case e.SQL.Access == summary.Writes:
		return summary.Wrote | summary.MayHaveWritten
	case e.SQL.Access == summary.MayWrite:
		return summary.MayHaveWritten
	case e.Conditional && !e.Runs(summary.Elsewhere) && e.Verb != model.Lend:
		return 0
	}
	return w.presumedState(e)
}

// presumedState returns what an effect leaves that may or may not happen.
func (w *follower) presumedState(e effects.Effect) summary.State {
	more := summary.After(e.Verb)
	// A goroutine that reads one row does not take the rows over.
	readsOne := e.Verb == model.Next && !ssautil.InLoop(e.Instr) && !e.InCallee || e.Verb == model.Scan && w.Kind.Has(model.Cursor)
	switch {
	case e.Verb == model.Err && e.Error.IsLost():
		return 0
	case e.Runs(summary.Elsewhere) && readsOne:
		return summary.Checked
	case e.Runs(summary.Elsewhere) && more.Has(summary.Ended|summary.Lent), e.Verb == model.Lend && w.Kind.Has(model.Callable):
		return summary.Escaped
	case more.Has(summary.Ended):
		return more | summary.Presumed
	}
	return more
}

func (w *follower) isSavepointThatWrote(p *effects.Place) bool {
	return p != nil && p.Label.Resource != nil && p.Label.Resource.From.Only() == w.Place &&
		w.body.Effects(w.Fn).Any(func(e effects.Effect) bool { return e.SQL.Access == summary.Writes && e.On.Has(p) })
}

func (w *follower) applyTransition(instr ssa.Instruction, site *effects.Site, tr effects.Transition, s paths.State) []paths.State {
	on := tr.On
	if tr.Value != nil {
		if on = w.body.Places(w.Value(s, tr.Value)); !on.Has(w.Place) {
			return []paths.State{s} // on this path the variable has been set to something else
		}
	}
	var hide, add summary.State
	if len(on) > 1 || tr.Ambiguous && tr.Value == nil || tr.Kind != w.Kind || w.IsBorrowed() && w.Place.StandsForMany() {
		add = summary.Presumed
	}
	lost := site.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Err && e.On.Has(w.Place) && e.Error.IsLost() })
	if lost && !site.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Err && e.On.Has(w.Place) && !e.Error.IsLost() }) {
		hide = summary.Checked
	}
	var states []paths.State
	for _, outcome := range tr.Outcomes {
		next, ok := w.assumeArguments(s, tr.Args, outcome.Given)
		if ok {
			next, ok = w.assumeResults(next, instr, outcome.Then)
		}
		if more := outcome.State &^ hide; ok && more.Has(summary.Ended) {
			states = append(states, w.then(next, more|add))
		} else if ok {
			states = append(states, w.then(next, more))
		}
	}
	return states
}

func (w *follower) assumeArguments(s paths.State, args []ssa.Value, conditions []summary.Condition) (paths.State, bool) {
	for _, c := range conditions {
		ok := true
		switch {
		case c.Index >= len(args):
		case c.Target:
			s, ok = w.AssumeTarget(s, args[c.Index], c.Truth)
		default:
			s, ok = w.Assume(s, args[c.Index], c.Truth)
		}
		if !ok {
			return s, false
		}
	}
	return s, true
}

func (w *follower) applyLiteral(call effects.LiteralCall, s paths.State) []paths.State {
	if states, ok := w.Enter(call.Literal, call.Direct, s); ok {
		return states
	}
	if w.body.Effects(call.Literal).Any(w.Touches) {
		s = w.then(s, summary.Escaped)
	}
	return []paths.State{w.Forget(call.Literal, s)}
}
