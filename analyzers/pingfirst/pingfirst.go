// Package pingfirst reports pools that their maker does not ping under a deadline.
package pingfirst

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the pingfirst rule.
var Rule = rule.Define(rule.Rule{
	Name:     "pingfirst",
	Group:    rule.Strict,
	IDs:      []string{"R-SQLC-POOL-4"},
	InGuide:  true,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for _, r := range f.Resources {
			if r.Kind != model.Pool || !r.Direct {
				continue
			}
			pings := f.Effects(f.Decl).Without(func(e effects.Effect) bool { return !pingsAtOnce(e, r) })
			for e := range f.AllEffects {
				if e.Instr.Parent() == r.At.Parent() && pingsAtOnce(e, r) {
					pings = append(pings, e)
				}
			}
			switch {
			case len(pings) == 0 && ownership.Of(pass).Calls.ReachesDamage && pools.Of(f, r).Exposed: // the unread code may ping it
			case len(pings) == 0:
				pass.Report(rule.Finding{At: pass.Syntax(r.At), Message: "the function that makes this pool does not ping it, so it can hand out a pool that reaches no database"})
			case !pings.Any(hasDeadline):
				pass.Report(rule.Finding{At: pass.Syntax(r.At), Message: "this pool is pinged with no deadline, so start-up can hang on a database that does not answer"})
			case pings.All(func(e effects.Effect) bool { return e.Error == summary.ErrorLogged }):
				pass.Report(rule.Finding{At: pass.Syntax(r.At), Message: "a failed Ping of this pool is only logged, so the program starts without its database"})
			}
		}
	})
}

func pingsAtOnce(e effects.Effect, pool *effects.Resource) bool {
	return e.Verb == model.Ping && e.On.Has(pool.Place) && !e.Runs(summary.InHandler|summary.InGoroutine) &&
		(!e.Runs(summary.InCallback) || e.Context != nil)
}

func hasDeadline(ping effects.Effect) bool {
	return ping.Context == nil || ping.Bounded || !contexts.Of(ping.Context).Unbounded()
}
