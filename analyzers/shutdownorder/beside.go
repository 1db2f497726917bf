package shutdownorder

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// closeBeside notes a Close that a goroutine or a hook makes without waiting for the pool's users.
func (o *order) closeBeside(state uint64, site ssa.Instruction, closer effects.Effect) {
	own := o.f.OwnEffects(site)
	before := own.Without(func(e effects.Effect) bool { return !e.Runs(summary.Elsewhere) })
	if !closer.Ambiguous { // the order of a list of closers is unknown
		before = before[:max(0, slices.IndexFunc(before, func(e effects.Effect) bool { return e.Instr == closer.Instr && closesPool(e) }))]
	}
	waits := before.Without(func(e effects.Effect) bool { return !stops(e) })
	last := model.Pick(waits, model.Last)
	switch {
	case o.closesAtOnce(site, closer, before, waits):
		// A callee that starts the goroutine may have stopped the users first.
		if state&(servers|workers) != 0 && !own.Any(func(e effects.Effect) bool {
			return !e.Runs(summary.Elsewhere) && (e.Verb == model.Drain || e.Verb == model.Stop)
		}) {
			o.closingAt(closer).running |= state
			o.closingAt(closer).beside = true
		}
	case last.Verb == model.AwaitStop && (!closer.Ambiguous || len(waits) == 1) && !o.marksEnd(last.Instr),
		len(waits) == 0 && closer.Runs(summary.InSignalHook) && !o.marksEnd(site):
		o.closeOnSignal(site, closer, last.AwaitsSignal())
	}
}

// closesAtOnce reports whether a goroutine closes the pool as soon as it starts. Where each
// of a list of closers has its own, the waits must be those of the other closers.
func (o *order) closesAtOnce(site ssa.Instruction, closer effects.Effect, before, waits list.Of[effects.Effect]) bool {
	switch {
	case closer.Runs(summary.InCallback):
		return false
	case !closer.Ambiguous:
		return len(waits) == 0 && !before.Any(func(e effects.Effect) bool { return e.Verb == model.Serve || o.works(e) })
	case !closer.Runs(summary.InParallel):
		return false
	case len(o.f.CallsOf(site.Parent())) > 1:
		return false // the graph joins the lists that a literal is given in its several calls
	}
	var funcs list.Of[*effects.Func]
	for _, p := range o.f.Roots {
		if c := p.Label.Func; c != nil && c.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Close && e.Target() == o.pool }) {
			funcs = append(funcs, c)
		}
	}
	if len(funcs) > 0 {
		return funcs.All(func(c *effects.Func) bool { return !c.Effects.Any(stops) })
	}
	return waits.All(o.isOnAnotherObject)
}

// isOnAnotherObject reports whether no value in an interface holds both the pool and what an effect is on.
func (o *order) isOnAnotherObject(e effects.Effect) bool {
	holders := o.pool.Holders()
	for p := range e.On.Holders(heap.Holding) {
		if holders[p] && len(p.Label.Types) > 0 {
			return false
		}
	}
	return len(e.On) > 0
}

// closeOnSignal notes a Close that comes with the stop, when every user that the function starts still runs.
// A plain context may have ended because the workers have, so they count only on the system's signal.
func (o *order) closeOnSignal(site ssa.Instruction, closer effects.Effect, bySystem bool) {
	all := o.f.Effects(o.fn)
	if i := slices.IndexFunc(all, func(e effects.Effect) bool { return e.Verb == model.Serve && o.servesPool(e) }); i >= 0 {
		o.closingAt(closer).running, o.closingAt(closer).server = servers, all[i].Instr
		return
	}
	for _, e := range all {
		if start := ssautil.Outermost(e.Instr, o.fn); bySystem && e.Runs(summary.InGoroutine) && o.works(e) &&
			!o.f.OwnEffects(site).Any(func(own effects.Effect) bool { return own.Instr == e.Instr }) {
			o.closingAt(closer).worker = start
			return
		}
	}
}

func (o *order) closingAt(closer effects.Effect) *closing {
	if o.closes[closer.Instr] == nil {
		o.closes[closer.Instr] = &closing{}
	}
	return o.closes[closer.Instr]
}
