// Package nodeadline reports queries that provably have no deadline.
package nodeadline

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the nodeadline rule.
var Rule = rule.Define(rule.Rule{
	Name:     "nodeadline",
	Group:    rule.Strict,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachFunction(pass, func(f *ownership.Function) {
		for e := range f.AllEffects {
			if e.Verb == model.Statement && e.Context != nil && !e.How.Is(ownership.Deferred) && !ssautil.IsDeferred(e.Instr.Parent()) &&
				contexts.Of(e.Context).Unbounded() {
				pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Message: fmt.Sprintf(
					"%s has a context with no deadline, so it can wait for a connection or a lock for ever", flow.Callee(pass, e.Instr))})
			}
		}
	})
}
