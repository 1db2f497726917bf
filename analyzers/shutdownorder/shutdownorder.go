// Package shutdownorder reports a pool that is closed while its users may run.
package shutdownorder

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the shutdownorder rule.
var Rule = rule.Define(rule.Rule{
	Name:     "shutdownorder",
	Group:    rule.Bug,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachFunction(pass, func(f *ownership.Function) {
		for _, fn := range f.Family {
			var checked ownership.Set
			for _, e := range f.Effects(fn) {
				if pool := e.Target(); isClose(e) && pool != nil && !checked.Has(pool) && !f.RunsInPlace(fn) {
					checked = append(checked, pool)
					o := &order{pass: pass, f: f, fn: fn, pool: pool, usesPool: pool.Users(), closes: map[ssa.Instruction]*closing{}}
					o.check()
				}
			}
		}
	})
}

func isClose(e ownership.Effect) bool {
	return e.Verb == pgxapi.Close && e.Kind == pgxapi.Pool && !e.How.Is(ownership.Maybe|ownership.OnFailure|ownership.InHandler)
}

// The state of one path.
const (
	serving   = 1 << iota // a server runs in a goroutine
	working               // a goroutine uses the pool
	draining              // a goroutine will shut a server down
	forced                // a server was stopped without waiting
	started               // there has been a user
	signalled             // the stop signal has come
	closed
)

// An order is the shutdown of one pool in one function.
type order struct {
	pass     *rule.Pass
	f        *ownership.Function
	fn       *ssa.Function
	pool     *ownership.Place
	usesPool func(ownership.Set) bool

	closes map[ssa.Instruction]*closing
	last   *closing
}

// A closing is what the paths show at one Close.
type closing struct {
	live    uint64 // the users that still run, on some path
	orderly bool   // on some path they have all stopped
	drained bool   // on some path the servers have, at least
	before  string // what it should have waited for
}

func (o *order) check() {
	if !o.f.Replay(o.fn, ownership.Script{Succeeds: true, At: o.at, Next: o.next}) {
		return
	}
	for instr, c := range o.closes {
		var when string
		switch {
		case c.before != "":
			when = c.before
		case c.orderly || c.live == 0:
			continue
		case c.live&forced != 0 && !c.drained:
			when = "after the server was stopped without waiting for its requests"
		case c.live&serving != 0 && !c.drained:
			when = "while the server that uses it still runs"
		case c.live&draining != 0:
			when = "as soon as Shutdown starts, for nothing waits for the goroutine that calls it"
		default:
			when = "without waiting for a goroutine that uses it"
		}
		o.pass.Report(rule.Finding{At: o.pass.Syntax(instr), Message: "the pool is closed " + when + `, so work in flight fails with "closed pool"`})
	}
}

// at takes any Stop that is not followed, such as a scheduler's, to stop and await all users.
func (o *order) at(state uint64, instr ssa.Instruction) uint64 {
	call, ok := instr.(ssa.CallInstruction)
	if _, async := instr.(*ssa.Go); !ok || async || code.Callee(call) == nil || !soundsLikeStop(code.Callee(call).Name()) {
		return state
	}
	if callee := code.Callee(call); callee.Pkg() == nil || callee.Pkg().Path() == "time" || callee.Pkg().Path() == "os/signal" ||
		o.f.EffectsAt(instr).Any(func(e ownership.Effect) bool {
			return e.Verb == pgxapi.Kill || e.Verb == pgxapi.Drain || e.Verb == pgxapi.Wait || isClose(e)
		}) {
		return state
	}
	return state &^ (serving | working)
}

func soundsLikeStop(name string) bool {
	return strings.Contains(name, "Stop") || strings.Contains(name, "Shutdown") || strings.Contains(name, "Wait")
}

func (o *order) next(state uint64, e ownership.Effect) uint64 {
	_, isGo := e.Site.(*ssa.Go)
	switch {
	case e.How.Is(ownership.InHandler):
		return state
	case isGo:
		return o.inGoroutine(state, e)
	case e.How.Is(ownership.Maybe):
		if e.Verb == pgxapi.Drain || e.Verb == pgxapi.Wait {
			return state &^ (serving | working)
		}
		return state
	case e.How.Is(ownership.Async):
		return o.inGoroutine(state, e)
	}
	switch {
	case isClose(e) && e.Target() == o.pool:
		return o.close(state, e)
	case e.Verb == pgxapi.Serve && state&draining != 0 && strings.HasPrefix(e.Name, "http.") && o.servesPool(e):
		return state | working | started
	case e.Verb == pgxapi.Kill && state&serving != 0:
		return state | forced
	case e.Verb == pgxapi.Drain:
		o.blame(state, e, o.servesPool(e) || o.mayServePool(e))
		return state &^ (serving | forced)
	case e.Verb == ownership.AwaitStop && (state&signalled == 0 && !e.How.Is(ownership.Indirect) || !e.How.Is(ownership.Ambiguous)):
		return state | signalled
	case e.Waits(), e.Verb == ownership.Invoke && soundsLikeStop(e.Name), e.Verb == ownership.Call:
		o.blame(state, e, e.Verb == pgxapi.Wait && (state&(serving|working) != 0 || o.pool.Resource() == nil))
		return state &^ (serving | working | draining)
	}
	return state
}

func (o *order) inGoroutine(state uint64, e ownership.Effect) uint64 {
	switch {
	case e.Verb == pgxapi.Serve && o.servesPool(e):
		return state | serving | started
	case e.Verb == pgxapi.Drain:
		return state | draining
	case isClose(e) && e.Target() == o.pool:
		o.closeOnSignal(e)
	case e.Verb.ReachesServer() && e.On.Has(o.pool), (e.Verb == ownership.Use || e.Verb == ownership.Invoke) && o.usesPool(e.On):
		if !o.f.OwnEffects(e.Site).Any(func(other ownership.Effect) bool { return other.Verb == pgxapi.Serve || isClose(other) }) {
			return state | working | started
		}
	}
	return state
}

// close notes a Close, unless its callee also starts or stops the users and so fixes the order itself.
func (o *order) close(state uint64, e ownership.Effect) uint64 {
	if o.f.OwnEffects(e.Site).Any(func(other ownership.Effect) bool {
		return other.Verb == pgxapi.Drain || other.Waits() || other.How.Is(ownership.Async)
	}) || state&closed != 0 {
		return state
	}
	o.last = o.closing(e.Instr)
	if state&(serving|working) != 0 {
		o.last.live |= state & (serving | working | forced | draining)
		o.last.drained = o.last.drained || state&serving == 0
	} else if state&started != 0 {
		o.last.orderly = true
	}
	return state | closed
}

func (o *order) closing(instr ssa.Instruction) *closing {
	if o.closes[instr] == nil {
		o.closes[instr] = &closing{}
	}
	return o.closes[instr]
}

// blame notes a drain or a wait that comes after the Close.
func (o *order) blame(state uint64, e ownership.Effect, concernsPool bool) {
	if state&closed != 0 && concernsPool && !code.InLoop(e.Instr) {
		o.last.before = fmt.Sprintf("before %s on line %d", flow.Callee(o.pass, e.Instr), o.pass.Line(e.Instr.Pos()))
	}
}

// closeOnSignal notes a goroutine that waits for the signal and then closes the pool, with no drain between.
func (o *order) closeOnSignal(closer ownership.Effect) {
	waited := false
	for _, e := range o.f.OwnEffects(closer.Site) {
		if e.Instr == closer.Instr && isClose(e) {
			break
		}
		waited = e.Verb == ownership.AwaitStop || waited && !e.Waits() && e.Verb != pgxapi.Drain && !soundsLikeStop(e.Name)
	}
	if waited && o.f.Effects(o.fn).Any(func(e ownership.Effect) bool { return e.Verb == pgxapi.Serve && o.servesPool(e) }) {
		o.closing(closer.Instr).live |= serving
	}
}

// servesPool reports whether a server's handlers use the pool. With no handler it serves the default mux.
func (o *order) servesPool(server ownership.Effect) bool {
	hasHandler := server.On.Any(func(p *ownership.Place) bool { return !p.Lacks("Handler") })
	return o.usesPool(server.On) || !hasHandler && strings.HasPrefix(server.Name, "http.") && !server.How.Is(ownership.Indirect) &&
		o.f.Effects(o.f.Decl).Any(func(e ownership.Effect) bool { return e.How.Is(ownership.InHandler) && e.On.Has(o.pool) })
}

// mayServePool holds for a server that was set up elsewhere, unless its name says that it only watches the service.
func (o *order) mayServePool(server ownership.Effect) bool {
	return server.On.Any(func(p *ownership.Place) bool {
		name := strings.ToLower(p.Field())
		return p.IsOpaque() && !slices.ContainsFunc([]string{"metric", "pprof", "debug", "health", "probe"}, func(word string) bool { return strings.Contains(name, word) })
	})
}
