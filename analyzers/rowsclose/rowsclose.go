// Package rowsclose reports rows that some path leaves open.
package rowsclose

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rowsclose rule.
var Rule = rule.Define(rule.Rule{
	Name:     "rowsclose",
	Group:    rule.Bug,
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachTrace(pass, model.Rows|model.Row, func(f *ownership.Function, t *ownership.Trace) {
		exit, leaks := flow.Leak(pass, t)
		if !leaks || t.From.Any(isBatch) || len(flow.Collisions(t)) > 0 {
			return
		}
		switch {
		case t.Kind == model.Row:
			flow.ReportLeak(pass, t, exit, "%s is not scanned %s, so its error is lost and "+flow.Harm(t), rule.Remedy{})
		case flow.IsDiscarded(t):
			flow.ReportLeak(pass, t, exit, "%s are discarded, not closed %s, so "+flow.Harm(t)+"; use Exec", useExec(pass, t))
		default:
			flow.ReportLeak(pass, t, exit, "%s are not closed %s, so "+flow.Harm(t), mend.NewEnding(pass, f, t).DeferMethod())
		}
	})
}

func isBatch(p *ownership.Place) bool { return p.Kind() == model.Batch }
