// Package poolping reports pools that are not pinged at start-up.
package poolping

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the poolping rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolping",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-X3", "R-SQLC-POOL-4"},
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachLastPool(pass, func(pool flow.LastPool) {
		if pool.Eager || pool.Pinged || pool.MayGetElsewhere(func(p ownership.Program) ownership.Care { return p.Ping }) {
			return
		}
		fault := pool.Label + " is never pinged at start-up"
		if pool.PingDropped {
			fault = pool.Label + " is pinged, but the error is dropped"
		}
		pass.Report(rule.Finding{At: pool.Node, Message: fault + ", so a wrong DSN or an unreachable database shows only at the first query"})
	})
}
