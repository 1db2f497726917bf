// Package nodeadline reports queries that provably have no deadline.
package nodeadline

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the nodeadline rule.
var Rule = rule.Define(rule.Rule{
	Name:     "nodeadline",
	Group:    rule.Strict,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for e := range f.AllEffects {
			if e.Verb == model.Statement && e.Context != nil && !e.Runs(summary.InDefer) && !ssautil.IsDeferred(e.Instr.Parent()) &&
				contexts.Of(e.Context).Unbounded() {
				pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Message: fmt.Sprintf(
					"%s has a context with no deadline, so it can wait for a connection or a lock for ever", pass.Callee(e.Instr))})
			}
		}
	})
}
