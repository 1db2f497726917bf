// Package stmttimeout reports pools whose statements the server never times out.
package stmttimeout

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/configflow"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the stmttimeout rule.
var Rule = rule.Define(rule.Rule{
	Name:     "stmttimeout",
	Group:    rule.Strict,
	Page:     page,
	Requires: []*analysis.Analyzer{configflow.Analyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	for _, config := range pass.ResultOf[configflow.Analyzer].(*configflow.Package).Configs {
		if config.Origin != configflow.Parsed || config.Effects.Has(configflow.SetsTimeout|configflow.Escapes|configflow.Overwritten) {
			continue
		}
		for _, use := range config.Uses {
			if use.Effects.Has(configflow.MakesPool) {
				pass.Report(rule.Finding{At: pass.Syntax(use.Instr), Message: "the pool's config has no statement_timeout in ConnConfig.RuntimeParams, " +
					"which keeps a slow statement from holding its connection without limit"})
			}
		}
	}
}
