// Package txbypass reports statements that go to the pool while one of its transactions is open.
package txbypass

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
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
	ownership.EachTrace(pass, model.Tx, func(f *lifetime.Decl, t *lifetime.Trace) {
		pool := t.From.Only()
		if pool != nil && pool.Label.Kind == model.PoolConn && pool.Label.Resource != nil {
			pool = pool.Label.Resource.From.Only()
		}
		if pool == nil || pool.IsElement() || pool.Label.Kind != model.Pool {
			return
		}
		usesPool := func(e effects.Effect) bool {
			return takesConnection(pass, e) && e.Target() != nil && ownership.Of(pass).Pools.SamePool(f, e.Target(), pool)
		}
		// A callee that can use a transaction is taken to choose it.
		usesTx := func(e effects.Effect) bool {
			return e.Verb != model.Lend && t.Touches(e) || e.On.Any(effects.IsFromContext) ||
				e.Verb == model.Statement && e.Kind == model.Tx
		}
		for _, step := range t.Steps {
			// A transaction left over from an earlier pass of a loop is on that pass's pool.
			stale := pool.StandsForMany() && step.Instr.Parent() == t.At.Parent() && !ssautil.Dominates(t.At, step.Instr)
			if step.Instr != t.At && !stale && !step.InDefer && step.Before.Any(t.SurelyOpen) &&
				step.Effects.Any(usesPool) && !step.Effects.Any(usesTx) {
				pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Message: fmt.Sprintf(
					"%s uses the pool while %s from line %d is open, so it runs outside the transaction and waits for a second connection",
					pass.Callee(step.Instr), leaks.Name(pass, t), pass.Line(t.Named.Pos()))})
			}
		}
	})
}

// takesConnection reports whether an effect on a pool needs a connection now, whatever transaction is open.
func takesConnection(pass *rule.Pass, e effects.Effect) bool {
	if e.Verb == model.Begin && !e.InCallee && pass.InTest(e.Instr.Pos()) {
		return false // a test of locks or isolation needs a second transaction
	}
	return e.Verb.ReachesServer() && e.Verb != model.Ping && !e.Runs(summary.Elsewhere) && !e.Under(summary.NoTx)
}
