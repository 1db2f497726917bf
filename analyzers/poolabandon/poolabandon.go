// Package poolabandon reports pools that a failing constructor leaves open.
package poolabandon

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the poolabandon rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolabandon",
	Group:    rule.Strict,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachTrace(pass, model.Pool, func(f *ownership.Function, t *ownership.Trace) {
		if !t.Owed || !f.PoolOf(t.Resource).Passed {
			return
		}
		for _, exit := range t.Leaks() {
			if exit.Fails() || exit.Again {
				flow.ReportLeak(pass, t, exit, "%s is not closed %s, so its goroutine and its connections stay behind", rule.Remedy{})
				return
			}
		}
	})
}
