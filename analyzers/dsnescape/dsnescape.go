// Package dsnescape reports a password that is put into a connection URL as it is.
package dsnescape

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/provenance"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/settings"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
)

//go:embed page.md
var page string

// Rule is the dsnescape rule.
var Rule = rule.Define(rule.Rule{
	Name:     "dsnescape",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{settings.Analyzer, provenance.Analyzer, wiring.Analyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	texts := pass.ResultOf[provenance.Analyzer].(*provenance.Package)
	for _, given := range pass.ResultOf[settings.Analyzer].(*settings.Package).InURLs {
		if pass.InTest(given.Instr.Pos()) || !pass.ReportsAt(given.Instr.Pos()) || !ssautil.IsString(ssautil.Unwrap(given.Value).Type()) {
			continue
		}
		if from, _ := wiring.Of(pass.Pass).Provenance(texts.Of(given.Value)); !from.Escaped && (from.Unknown || from.Request != 0) {
			pass.Report(rule.Finding{
				At: pass.Syntax(given.Instr),
				Message: "the password goes into the connection URL without escaping, so one with / or % in it cannot connect; " +
					"build a url.URL with url.UserPassword",
			})
		}
		wiring.NoteFailure(wiring.Of(pass.Pass), &pass.Gaps, given.Instr.Pos())
	}
}
