// Package poolabandon reports pools that a failing constructor leaves open.
package poolabandon

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the poolabandon rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolabandon",
	Group:    rule.Strict,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Pool, func(f *lifetime.Decl, t *lifetime.Trace) {
		if !t.Owed || !pools.Of(f, t.Resource).Passed {
			return
		}
		for _, exit := range t.Leaks() {
			if exit.Fails() || exit.Again {
				leaks.Report(pass, t, exit, "%s is not closed %s, so its goroutine and its connections stay behind", rule.Remedy{})
				return
			}
		}
	})
}
