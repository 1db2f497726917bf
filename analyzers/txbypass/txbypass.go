// Package txbypass reports statements that go to the pool while one of its transactions is open.
package txbypass

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the txbypass rule.
var Rule = rule.Define(rule.Rule{
	Name:     "txbypass",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.AnyTx, func(f *lifetime.Decl, t *lifetime.Trace) {
		if t.IsBorrowed() || t.Kind == model.DBTx && pass.InTest(t.At.Pos()) { // it sets up or looks on, and a DB has no limit to wait for
			return
		}
		pool := t.From.Only()
		if pool != nil && pool.Label.Kind.Is(model.Borrowed) && pool.Label.Resource != nil {
			pool = pool.Label.Resource.From.Only()
		}
		b := bypass{pass, f, t, pool, t.ContextKey()}
		for _, step := range t.Steps {
			if step.Instr == t.At || step.InDefer || !step.Before.Any(t.SurelyOpen) || step.Effects.Any(t.EndsIn) {
				continue
			}
			format := "%s uses the pool while %s from line %d is open, so it runs outside the transaction"
			outside := b.onPool(step)
			if outside < 0 {
				if outside = slices.IndexFunc(step.Effects, b.looksInOuterContext); outside < 0 || step.Effects.Any(t.Touches) {
					continue
				}
				format = "%s is given a context that does not carry %s from line %d, so it runs outside the transaction"
			}
			if e := step.Effects[outside]; e.InCallee && (e.Verb == model.Begin || e.Verb == model.RunTx) && b.onPool(step) >= 0 {
				format = "%s begins another transaction while %s from line %d is open, so it commits apart from that"
			}
			if t.Kind == model.DBTx { // which has no limit unless one is set
				format += " and takes a second connection"
			} else {
				format += " and waits for a second connection"
			}
			pass.Report(rule.Finding{
				At: pass.Syntax(step.Instr), Steps: steps.During(pass, t.Resource, step.Effects[outside]),
				Message: fmt.Sprintf(format, pass.Callee(step.Instr), leaks.Name(pass, t), pass.Line(t.Named.Pos())),
			})
		}
	})
}

// A bypass is the search for statements beside one transaction.
type bypass struct {
	pass *rule.Pass
	f    *lifetime.Decl
	tx   *lifetime.Trace
	pool *effects.Place // that it was begun on; nil if unknown
	key  string         // under which a context carries it, if one does
}

func (b bypass) poolKind() model.Kind { return b.tx.Kind.Like(model.AnyPool) }

// onPool returns the index of the first of a step's effects that takes a connection from the transaction's pool, or -1.
func (b bypass) onPool(step *lifetime.Step) int {
	if b.pool == nil || b.pool.IsElement() || b.pool.Label.Kind&^b.poolKind() != 0 ||
		// A transaction left over from an earlier pass of a loop is on that pass's pool.
		b.pool.StandsForMany() && step.Instr.Parent() == b.tx.At.Parent() && !ssautil.Dominates(b.tx.At, step.Instr) {
		return -1
	}
	return slices.IndexFunc(step.Effects, func(e effects.Effect) bool {
		return takesConnection(e) && (!e.Under(summary.NoTx) || b.isKeptFrom(step)) && !b.isSecondSession(e) && e.Target() != nil && e.Target() != b.tx.Place && b.isPool(e.Target(), step) && b.beganOnPool()
	})
}

// isPool reports whether a place is the transaction's pool. In a program that has one, so is any pool,
// and so is a querier that was there before the transaction and has no way to find it.
func (b bypass) isPool(p *effects.Place, step *lifetime.Step) bool {
	if ownership.Of(b.pass).Pools.SamePool(b.f, p, b.pool) {
		return b.pool.Label.Kind == b.poolKind() || b.key == ""
	}
	older := p.Label.Kind == 0 && p.Parent() != nil && b.key == "" && !step.Before.Any(func(s summary.State) bool { return s.Has(summary.Lent) })
	return (p.Label.Kind == b.poolKind() || older) && ownership.IsTheOnePool(b.pass, p, b.tx.Kind, step.Instr.Pos())
}

// beganOnPool looks behind the program's own interface: on a single connection, all that follows Begin is in the transaction.
func (b bypass) beganOnPool() bool {
	return b.pool.Label.Kind == b.poolKind() || b.tx.Direct && !b.pass.InTest(b.tx.At.Pos()) && wiring.KindsBehind(ownership.Of(b.pass).View, b.tx.At) == b.poolKind()
}

// looksInOuterContext reports whether a callee seeks the transaction in a context that was made before it.
func (b bypass) looksInOuterContext(e effects.Effect) bool {
	sought := e.On.Without(func(p *effects.Place) bool { return effects.ContextKey(p) != b.key })
	return b.key != "" && effects.IsOneKey(b.key) && e.Verb.ReachesServer() && !e.Runs(summary.Elsewhere) && e.Instr.Parent() == b.tx.Fn && len(sought) > 0 &&
		!sought.Any(func(p *effects.Place) bool {
			return p.Origin() != heap.Parameter && (p.Made() == nil || !ssautil.Dominates(p.Made(), b.tx.At))
		})
}

// takesConnection reports whether an effect on a pool works on another connection now. A statement that is only prepared may yet be bound.
func takesConnection(e effects.Effect) bool {
	return e.Verb.ReachesServer() && e.Verb != model.Ping && !model.OnlyPrepares(e.Kind, e.Name) && !e.Runs(summary.Elsewhere)
}

// isSecondSession reports whether a test takes a transaction or a connection for itself, as one of locks or isolation must.
func (b bypass) isSecondSession(e effects.Effect) bool {
	return b.pass.InTest(e.Instr.Pos()) && (e.Verb == model.Acquire ||
		b.f.Resources.Any(func(r *effects.Resource) bool { return r.At == e.Instr && r.Kind.Is(model.AnyTx) }))
}

// isKeptFrom reports whether a callee would use the transaction in a field, and this one is not there: sqlc's prepared Queries without WithTx.
func (b bypass) isKeptFrom(step *lifetime.Step) bool {
	return b.key == "" && !step.Effects.Any(b.tx.Touches) && !step.Before.Any(func(s summary.State) bool { return s.Has(summary.Lent) }) &&
		!b.tx.Place.HeldBy().Any((*effects.Place).IsShared) &&
		step.Effects.Any(func(e effects.Effect) bool {
			return e.Kind.Is(model.AnyTx) && e.Target() != nil && e.Target().IsShared() && e.Target().Parent() != nil && !effects.IsFromContext(e.Target())
		})
}
