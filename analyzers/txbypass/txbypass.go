// Package txbypass reports statements that go to the pool while one of its transactions is open.
package txbypass

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the txbypass rule.
var Rule = rule.Define(rule.Rule{
	Name:     "txbypass",
	Group:    rule.Bug,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachTrace(pass, model.Tx, func(f *ownership.Function, t *ownership.Trace) {
		pool := t.From.Only()
		if pool != nil && pool.Kind() == model.PoolConn && pool.Resource() != nil {
			pool = pool.Resource().From.Only()
		}
		if pool == nil || pool.IsElement() || pool.Kind() != model.Pool {
			return
		}
		usesPool := func(e ownership.Effect) bool {
			return takesConnection(pass, e) && e.Target() != nil && f.SamePool(e.Target(), pool)
		}
		// A callee that can use a transaction is taken to choose it.
		usesTx := func(e ownership.Effect) bool {
			return e.Verb != model.Lend && t.Touches(e) || e.On.Any((*ownership.Place).FromContext) ||
				e.Verb == model.Statement && e.Kind == model.Tx
		}
		for _, step := range t.Steps {
			// A transaction left over from an earlier pass of a loop is on that pass's pool.
			stale := pool.StandsForMany() && step.Instr.Parent() == t.At.Parent() && !ssautil.Dominates(t.At, step.Instr)
			if step.Instr != t.At && !stale && !step.InDefer && step.Before.Any(t.SurelyOpen) &&
				step.Effects.Any(usesPool) && !step.Effects.Any(usesTx) {
				pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Message: fmt.Sprintf(
					"%s uses the pool while %s from line %d is open, so it runs outside the transaction and waits for a second connection",
					flow.Callee(pass, step.Instr), flow.Name(pass, t), pass.Line(t.Named.Pos()))})
			}
		}
	})
}

// takesConnection reports whether an effect on a pool needs a connection now, whatever transaction is open.
func takesConnection(pass *rule.Pass, e ownership.Effect) bool {
	if e.Verb == model.Begin && !e.How.Is(ownership.Indirect) && pass.InTest(e.Instr.Pos()) {
		return false // a test of locks or isolation needs a second transaction
	}
	return e.Verb.ReachesServer() && e.Verb != model.Ping && !e.How.Is(ownership.Elsewhere|ownership.Fallback)
}
