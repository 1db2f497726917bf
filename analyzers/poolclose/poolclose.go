// Package poolclose reports pools that are never closed.
package poolclose

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the poolclose rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolclose",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-5"},
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachLastPool(pass, func(pool flow.LastPool) {
		if pool.Closed || pool.IsOnListThatRuns() || pool.MayGetElsewhere(func(p ownership.Program) ownership.Care { return p.Close }) {
			return
		}
		pass.Report(rule.Finding{
			At:      pool.Node,
			Message: pool.Label + " is never closed, so nothing waits for the queries in flight at shutdown",
			Fix:     deferClose(pass, pool),
		})
	})
}

// deferClose mends main only, and only if no goroutine would still be using the pool.
func deferClose(pass *rule.Pass, pool flow.LastPool) *analysis.SuggestedFix {
	if pool.Trace == nil || !code.IsMain(pool.Trace.Fn) || pool.Owner.Effects(pool.Trace.Fn).Any(func(e ownership.Effect) bool {
		return e.How.Is(ownership.Async) && !e.Waits() && e.Verb != ownership.Signal
	}) {
		return nil
	}
	// Close waits for every connection, so one that main keeps would hang it.
	if pool.Owner.Traces.Any(func(t *ownership.Trace) bool { return t.From.Has(pool.Trace.Place) && len(t.Leaks()) > 0 }) {
		return nil
	}
	return flow.DeferEnd(pass, pool.Owner, pool.Trace, "Close")
}
