// Package poolclose reports pools that are never closed.
package poolclose

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/lastpool"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the poolclose rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolclose",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-5"},
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	lastpool.Each(pass, func(pool lastpool.Pool) {
		if pool.Closed || pool.IsOnListThatRuns() || pool.MayGetElsewhere(func(p pools.Program) pools.Usage { return p.Close }) {
			return
		}
		pass.Report(rule.Finding{
			At:      pool.Node,
			Message: pool.Label + " is never closed, so nothing waits for the queries in flight at shutdown",
			Remedy:  deferClose(pass, pool),
		})
	})
}

// deferClose mends main only: elsewhere the pool may have to outlive the function.
func deferClose(pass *rule.Pass, pool lastpool.Pool) rule.Remedy {
	if pool.Trace == nil || !ssautil.IsMain(pool.Trace.Fn) {
		return rule.Manual("close it last, once all that uses it has stopped")
	}
	return mend.NewEnding(pass, pool.Owner, pool.Trace).DeferMethod()
}
