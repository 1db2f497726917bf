// Package stmttimeout reports pools whose statements the server never times out.
package stmttimeout

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/configs"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the stmttimeout rule.
var Rule = rule.Define(rule.Rule{
	Name:     "stmttimeout",
	Group:    rule.Strict,
	InGuide:  true,
	Page:     page,
	Requires: []*analysis.Analyzer{configs.Analyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	for _, use := range pass.ResultOf[configs.Analyzer].(*configs.Package).PoolsWithout(configs.SetsTimeout) {
		pass.Report(rule.Finding{At: pass.Syntax(use.Instr), Message: "the pool's config has no statement_timeout in ConnConfig.RuntimeParams, " +
			"which keeps a slow statement from holding its connection without limit"})
	}
}
