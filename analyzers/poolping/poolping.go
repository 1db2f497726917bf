// Package poolping reports pools that are not pinged at start-up.
package poolping

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lastpool"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the poolping rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolping",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-X3", "R-SQLC-POOL-4"},
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	lastpool.Each(pass, func(pool lastpool.Pool) {
		if pool.Eager || pool.Pinged || pool.MayGetElsewhere(func(p pools.Program) pools.Usage { return p.Ping }) {
			return
		}
		fault := pool.Label + " is never pinged at start-up"
		if pool.PingDropped {
			fault = pool.Label + " is pinged, but the error is dropped"
		}
		if !pool.Has(func(e effects.Effect) bool { return usesAtOnce(e, pool) }) {
			fault += ", so a wrong DSN or an unreachable database shows only at the first query"
		}
		pass.Report(rule.Finding{At: pool.Node, Steps: pool.Steps(pass), Message: fault})
	})
}

// usesAtOnce reports whether start-up itself needs the database, and so shows a wrong DSN as soon as a Ping would.
func usesAtOnce(e effects.Effect, pool lastpool.Pool) bool {
	return (e.Verb == model.Migrate || e.Verb.ReachesServer() && !e.Pings() && e.On.Has(pool.Place)) && !e.Runs(summary.Elsewhere|summary.InHandler)
}
