// Package poollimits reports pools whose size is left to the machine.
package poollimits

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/configs"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
)

//go:embed page.md
var page string

// Rule is the poollimits rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poollimits",
	Group:    rule.Strict,
	IDs:      []string{"R-SQLC-POOL-2"},
	InGuide:  true,
	Page:     page,
	Requires: []*analysis.Analyzer{configs.Analyzer, wiring.Analyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	pkg := pass.ResultOf[configs.Analyzer].(*configs.Package)
	for _, use := range pkg.PoolsWithout(configs.SetsLimit) {
		view := wiring.Of(pass.Pass)
		if pkg.BuildsLimit || slices.ContainsFunc(view.ProgramsWith(pass.Pkg.Path()), func(main string) bool { return configs.BuildsLimit(view, main) }) {
			return
		}
		pass.Report(rule.Finding{At: pass.Syntax(use.Instr), Message: "the pool's config has no MaxConns, so its size depends on " +
			"the machine's CPUs, and not on what the database can bear; set it from the program's settings"})
	}
}
