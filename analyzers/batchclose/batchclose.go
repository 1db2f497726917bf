// Package batchclose reports batches that are left open, or whose error nobody sees.
package batchclose

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the batchclose rule.
var Rule = rule.Define(rule.Rule{
	Name:     "batchclose",
	Group:    rule.Bug,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachTrace(pass, model.Batch, func(f *ownership.Function, t *ownership.Trace) {
		if !t.Owed || len(flow.Collisions(t)) > 0 {
			return
		}
		if exit, leaks := flow.Leak(pass, t); leaks {
			flow.ReportLeak(pass, t, exit, "%s is not closed %s, so "+flow.Harm(t), rule.Remedy{})
		} else if isUnheard(f, t) {
			pass.Report(rule.Finding{At: pass.Syntax(t.Named), Message: fmt.Sprintf(
				"%s is never read and the error of its Close is dropped, so a failed batch passes for success", flow.Name(pass, t))})
		}
	})
}

// isUnheard reports whether all that happens to a batch is a Close whose error is lost.
func isUnheard(f *ownership.Function, t *ownership.Trace) bool {
	effects := f.Effects(t.Fn).Without(func(e ownership.Effect) bool { return !t.Touches(e) })
	lost := ownership.ErrorLost
	if ssautil.ErrorIndex(t.Fn.Signature) >= 0 {
		lost |= ownership.ErrorLogged
	}
	return len(effects) > 0 &&
		!effects.Any(func(e ownership.Effect) bool { return e.Verb != model.Close || !e.How.Is(lost) }) &&
		!t.Exits.Any(func(e ownership.Exit) bool { return e.Returned || e.After.Has(ownership.Handed) })
}
