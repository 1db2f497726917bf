// Package rowsclose reports rows that some path leaves open.
package rowsclose

import (
	_ "embed"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rowsclose rule.
var Rule = rule.Define(rule.Rule{
	Name:     "rowsclose",
	Group:    rule.Bug,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachTrace(pass, pgxapi.Rows|pgxapi.Row, func(f *ownership.Function, t *ownership.Trace) {
		exit, leaks := flow.Leak(pass, t)
		if !leaks || t.From.Any(isBatch) || len(flow.Collisions(t)) > 0 {
			return
		}
		switch {
		case t.Kind == pgxapi.Row:
			flow.ReportLeak(pass, t, exit, "%s is not scanned %s, so its error is lost and "+flow.Harm(t), nil)
		case flow.IsDiscarded(t):
			flow.ReportLeak(pass, t, exit, "%s are discarded, not closed %s, so "+flow.Harm(t)+"; use Exec", useExec(pass, t))
		default:
			flow.ReportLeak(pass, t, exit, "%s are not closed %s, so "+flow.Harm(t), flow.DeferEnd(pass, f, t, "Close"))
		}
	})
}

func isBatch(p *ownership.Place) bool { return p.Kind() == pgxapi.Batch }

func useExec(pass *rule.Pass, t *ownership.Trace) *analysis.SuggestedFix {
	call, _ := pass.Syntax(t.At).(*ast.CallExpr)
	if !t.Direct || call == nil {
		return nil
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || pass.TypesInfo.Selections[method] == nil {
		return nil
	}
	exec, _, _ := types.LookupFieldOrMethod(pass.TypesInfo.TypeOf(method.X), true, pass.Pkg, "Exec")
	fn, _ := exec.(*types.Func)
	assign, _ := flow.Assignment(pass, t.At)
	if op, _ := pgxapi.Lookup(fn); !op.SQL || assign != nil && types.ExprString(assign.Lhs[0]) != "_" {
		return nil
	}
	return &analysis.SuggestedFix{Message: "Use Exec", TextEdits: []analysis.TextEdit{edit.Replace(method.Sel, "Exec")}}
}
