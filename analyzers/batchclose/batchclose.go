// Package batchclose reports batches that are left open, or whose error nobody sees.
package batchclose

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the batchclose rule.
var Rule = rule.Define(rule.Rule{
	Name:     "batchclose",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Batch, func(f *lifetime.Decl, t *lifetime.Trace) {
		if !t.Owed || len(leaks.Collisions(pass, t)) > 0 {
			return
		}
		if exit, found := leaks.Of(pass, t); found {
			leaks.Report(pass, t, exit, "%s is not closed %s, so "+leaks.Harm(t), rule.Remedy{})
		} else if isUnheard(f, t) {
			pass.Report(rule.Finding{At: pass.Syntax(t.Named), Steps: steps.Obtaining(pass, t.Resource), Message: fmt.Sprintf(
				"%s is never read and the error of its Close is dropped, so a failed batch passes for success", leaks.Name(pass, t))})
		}
	})
}

// isUnheard reports whether all that happens to a batch is a Close whose error is lost.
func isUnheard(f *lifetime.Decl, t *lifetime.Trace) bool {
	all := f.Effects(t.Fn).Without(func(e effects.Effect) bool { return !t.Touches(e) })
	lost := func(fate summary.ErrorFate) bool {
		return fate.IsLost() || fate == summary.ErrorLogged && ssautil.ErrorIndex(t.Fn.Signature) >= 0
	}
	return len(all) > 0 &&
		!all.Any(func(e effects.Effect) bool { return e.Verb != model.Close || !lost(e.Error) }) &&
		!t.Exits.Any(func(e lifetime.Exit) bool { return e.Returned || e.After.Has(summary.Escaped) })
}
