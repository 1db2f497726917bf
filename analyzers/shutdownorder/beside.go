package shutdownorder

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// closeBeside notes a Close that a goroutine or a hook makes without waiting for the pool's users.
func (o *order) closeBeside(state uint64, site ssa.Instruction, closer effects.Effect) {
	own := o.f.OwnEffects(site)
	before := own[:max(0, slices.IndexFunc(own, func(e effects.Effect) bool { return e.Instr == closer.Instr && closesPool(e) }))]
	if closer.Ambiguous { // the order of a list of closers is unknown
		before = own
	}
	before = before.Without(func(e effects.Effect) bool {
		return !e.Runs(summary.Elsewhere) || !stops(e) && e.Verb != model.Serve && !o.works(e)
	})
	last := effects.Effect{}
	if stopping := before.Without(func(e effects.Effect) bool { return !stops(e) }); len(stopping) > 0 {
		last = stopping[len(stopping)-1]
	}
	switch {
	case closer.Runs(summary.InParallel) && closer.Ambiguous && o.hasLoneCloser(),
		len(before) == 0 && !closer.Runs(summary.InCallback) && !closer.Ambiguous:
		if state&(servers|workers) != 0 && !o.waitsAround(site, closer) {
			o.closingAt(closer).running |= state
			o.closingAt(closer).beside = true
		}
	case last.Verb == model.AwaitStop && (!closer.Ambiguous || len(before.Without(o.works)) == 1), last.Verb == 0 && closer.Runs(summary.InSignalHook):
		o.closeOnSignal(site, closer, last.AwaitsSignal())
	}
}

// waitsAround reports whether a callee both starts the goroutine that closes and stops something, perhaps before.
func (o *order) waitsAround(site ssa.Instruction, closer effects.Effect) bool {
	return closer.InCallee && o.f.OwnEffects(site).Any(func(e effects.Effect) bool {
		return !e.Runs(summary.Elsewhere) && (e.Verb == model.Drain || e.Verb == model.Stop)
	})
}

// hasLoneCloser reports whether the funcs that close the pool stop nothing first.
func (o *order) hasLoneCloser() bool {
	var closers list.Of[*effects.Func]
	for _, p := range o.f.Roots {
		if c := p.Label.Func; c != nil && c.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Close && e.On.Has(o.pool) && !e.Ambiguous }) {
			closers = append(closers, c)
		}
	}
	return len(closers) > 0 && closers.All(func(c *effects.Func) bool { return !c.Effects.Any(stops) })
}

// closeOnSignal notes a Close that comes with the stop, when every user that the function starts still runs.
// A plain context may have ended because the workers have, so they count only on the system's signal.
func (o *order) closeOnSignal(site ssa.Instruction, closer effects.Effect, bySystem bool) {
	all := o.f.Effects(o.fn)
	if all.Any(func(e effects.Effect) bool { return e.Verb == model.Serve && o.servesPool(e) }) {
		o.closingAt(closer).running = servers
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
