// Package poolnested reports a pool that is asked for a second connection while the caller holds one.
package poolnested

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/slots"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
)

//go:embed page.md
var page string

// Rule is the poolnested rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolnested",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

const message = "%s asks the pool for a second connection while the first is held by %s, so enough callers at once all wait for each other"

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		if pass.InTest(f.Decl.Pos()) {
			return
		}
		for _, t := range f.Traces {
			if t.Kind.Is(model.Holding) && !t.IsBorrowed() {
				checkHolder(pass, f, t)
			}
		}
		for _, request := range slots.InCallbacks(pass, f, func(pool slots.Pool, e effects.Effect) bool {
			return asks(pool, e, f.OwnEffects(e.Instr)) && !isInTransaction(f, e.Instr) && canRunOut(pass, pool, e.Instr.Parent())
		}) {
			doer, holder := request.Words(pass)
			pass.Report(rule.Finding{At: pass.Syntax(request.Instr), Steps: steps.To(pass, request.Effect), Message: fmt.Sprintf(message, doer, holder)})
		}
	})
}

// checkHolder reports the first request that is made in the life of a resource. The others are its steps.
func checkHolder(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) {
	pool, ok := slots.Of(pass, f, t)
	if !ok || t.IsDedicated() {
		return
	}
	var requests []effects.Effect
	for _, step := range t.Steps {
		outlasts := t.Outlasts(step)
		i := slices.IndexFunc(step.Effects, func(e effects.Effect) bool {
			return (outlasts || e.Held == t.Place && step.Before.Any(t.SurelyOpen)) && asks(pool, e, step.Effects)
		})
		if i >= 0 && !isInTransaction(f, step.Instr) && !slots.IsLeftOver(pass, t, step) {
			requests = append(requests, step.Effects[i])
		}
	}
	// If the context carries a transaction, the same call finds that busy.
	if len(requests) == 0 || len(leaks.Collisions(pass, t)) > 0 || !canRunOut(pass, pool, t.Fn) {
		return
	}
	pass.Report(rule.Finding{
		At: pass.Syntax(requests[0].Instr), Message: fmt.Sprintf(message, pass.Callee(requests[0].Instr), slots.Holder(pass, t)),
		Steps: append(steps.During(pass, t.Resource, requests[0]), steps.Each(pass, requests[1:])...),
	})
}

// asks reports whether one of a call's effects waits for a connection of the pool.
func asks(pool slots.Pool, e effects.Effect, all list.Of[effects.Effect]) bool {
	isFallback := (e.Under(summary.NoTx) || len(e.On) > 1) && all.Any(func(other effects.Effect) bool {
		return other.Verb.ReachesServer() && other.On.Any(func(p *effects.Place) bool { return p.Label.Kind.Is(model.Session) && !effects.IsFromContext(p) })
	})
	// The Ping of an acquired connection is also noted on its pool.
	isEcho := e.Verb == model.Ping && all.Any(func(other effects.Effect) bool { return other.Verb == model.Ping && other.Kind == model.PoolConn })
	return e.Verb.ReachesServer() && !e.Runs(summary.Elsewhere) && !isFallback && !isEcho && pool.IsObjectOf(e)
}

// isInTransaction reports whether a use of the pool is txbypass's to report.
func isInTransaction(f *lifetime.Decl, instr ssa.Instruction) bool {
	return f.Traces.Any(func(t *lifetime.Trace) bool {
		return t.Kind.Is(model.AnyTx) && !t.IsBorrowed() && instr != t.At &&
			t.Steps.Any(func(step *lifetime.Step) bool { return step.Instr == instr && step.Before.Any(t.SurelyOpen) })
	})
}

// canRunOut reports whether the pool has a limit, and several calls of a function may share it.
func canRunOut(pass *rule.Pass, pool slots.Pool, fn *ssa.Function) bool {
	pkg := ownership.Of(pass)
	if pool.Kind == model.DB && !wiring.Has(pkg.View, model.LimitsDB) {
		return false
	}
	fn = outermostInPlace(pkg, fn)
	isOwn := pool.Label.Resource != nil && pool.Label.Resource.At.Parent() == fn
	return !isOwn && !runsOnce(pkg, fn) || pool.Kind == model.DB && wiring.Has(pkg.View, model.HasOneConn)
}

// runsOnce reports whether a function is called only in the main goroutine, as far as its package shows.
func runsOnce(pkg *ownership.Package, fn *ssa.Function) bool {
	var work ssautil.Worklist[*ssa.Function]
	work.Push(fn)
	for fn := range work.Drain() {
		if ssautil.IsMain(fn) || ssautil.IsInit(fn) {
			continue
		}
		sites, complete := pkg.Calls.Callers(fn)
		if !complete {
			return false
		}
		for _, site := range sites {
			if _, isGo := site.(*ssa.Go); isGo {
				return false
			}
			work.Push(outermostInPlace(pkg, site.Parent()))
		}
	}
	return true
}

// outermostInPlace returns the function that a literal is a step of; any other function is its own.
func outermostInPlace(pkg *ownership.Package, fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil && pkg.DeclOf(fn) != nil && pkg.DeclOf(fn).RunsInPlace(fn) {
		fn = fn.Parent()
	}
	return fn
}
