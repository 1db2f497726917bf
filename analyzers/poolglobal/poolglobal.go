// Package poolglobal reports package-level variables that hold a pool, connection or transaction.
package poolglobal

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the poolglobal rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolglobal",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-X2"},
	Page:     page,
	Requires: []*analysis.Analyzer{bodies.Analyzer, contentsAnalyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	if !pass.ResultOf[bodies.Analyzer].(*bodies.Package).ReachesPgx {
		return
	}
	found, search := pass.ResultOf[contentsAnalyzer].(*contents), typeSearch{}
	scope := pass.Pkg.Scope()
	for _, name := range scope.Names() {
		variable, ok := scope.Lookup(name).(*types.Var)
		if !ok || !pass.ReportsAt(variable.Pos()) {
			continue
		}
		if kinds := search.heldBy(variable.Type()) | found.assigned[variable]; kinds != 0 {
			report(pass, pass.Path(variable.Pos())[0], name, kinds)
		}
	}
	reported := map[string]bool{}
	for _, fill := range found.filled {
		if !reported[fill.variable] {
			reported[fill.variable] = true
			report(pass, pass.Syntax(fill.instr), fill.variable, fill.kind)
		}
	}
}

func report(pass *rule.Pass, at ast.Node, variable string, kinds model.Kind) {
	pass.Report(rule.Finding{At: at, Message: fmt.Sprintf(
		"package-level variable %s holds a %s, which any code can then use or end, and no test can replace; pass it to its users", variable, kinds&-kinds)})
}
