// Package errnorows reports tests for "no rows" that cannot match.
package errnorows

import (
	_ "embed"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/errtests"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the errnorows rule.
var Rule = rule.Define(rule.Rule{
	Name:     "errnorows",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{errtests.Analyzer},
	Check:    check,
})

// A mistake is a test that cannot match.
type mistake struct {
	errtests.Syntax
	message string
	steps   []rule.Step
	right   string // the path of the package whose ErrNoRows would, if there is one
	needsIs bool
	risk    rule.Risk
}

func check(pass *rule.Pass) {
	tests := pass.ResultOf[errtests.Analyzer].(*errtests.Package)
	byFile := map[*token.File][]mistake{}
	for _, test := range tests.Tests {
		if m := judge(test, tests.OldV5, pass.InTest(test.Instr.Pos())); m.message != "" && pass.ReportsAt(test.Instr.Pos()) {
			m.Syntax, m.needsIs = test.Syntax(pass), test.Means == errtests.ByEquality && test.Arriving(errtests.Wrapped).Has(errtests.Pgx|errtests.SQL)
			m.steps = tests.Steps(pass, test)
			if givesNothing(test) {
				m.risk = rule.Unproven("mind that the callers then get nil and no error")
			} else if test.Assumed && m.right != "" && test.Defeat() == "" { // another sentinel would hide the error of an unseen one
				m.risk = rule.Unproven("mind any other implementation that is wired there")
			}
			file := pass.Fset.File(test.Instr.Pos())
			byFile[file] = append(byFile[file], m)
		}
	}
	for _, mistakes := range byFile {
		for i, remedy := range remedies(pass, mistakes) {
			pass.Report(rule.Finding{At: mistakes[i].At, Message: mistakes[i].message, Steps: mistakes[i].steps, Remedy: remedy})
		}
	}
}

var sentinelPaths = map[errtests.Origin]string{
	errtests.V4Row: "github.com/jackc/pgx/v4", errtests.V5Row: "github.com/jackc/pgx/v5", errtests.SQLRow: "database/sql",
}

func judge(test *errtests.Test, oldV5, inTest bool) mistake {
	origin := test.Origin
	rows := origin & errtests.OneRow
	switch {
	case test.Means == errtests.ByText, !test.Target.Has(model.NoRows):
	case test.InPgError:
		return mistake{message: "the error is a PgError here, which is never ErrNoRows; test for no rows outside this branch"}
	case test.Defeat() != "":
		if own := rows & errtests.RowOrigin(test.Target); own != 0 || !inTest { // a test may check that an error is hidden
			return mistake{right: sentinelPaths[own], message: test.Defeat()}
		}
	case !origin.Has(errtests.Pgx | errtests.SQL), origin.Has(errtests.Unknown),
		rows.Has(errtests.RowOrigin(test.Target)),
		test.Tested&model.NoRows != test.Target, // code that is ready for either
		test.OtherDriver():
	case test.Target != model.SQLNoRows && rows == errtests.SQLRow:
		return mistake{right: sentinelPaths[rows], message: "the error comes from database/sql, so pgx.ErrNoRows never matches; use sql.ErrNoRows"}
	case rows == 0:
		// A helper for all sorts of errors is not wrong for today's callers.
		if !changesNothing(test) && !origin.Has(errtests.Passed) && !test.Arriving(errtests.Quoted).Has(errtests.OneRow) {
			return mistake{message: "this error is never ErrNoRows, which only reading a single row returns; " +
				"to notice an empty result, count the rows read or test RowsAffected"}
		}
	case test.Target != model.SQLNoRows:
	case test.Means == errtests.ByEquality && !test.Chained.Has(model.SQLNoRows):
		return mistake{right: sentinelPaths[rows], message: "the error comes from pgx, so it never equals sql.ErrNoRows; use pgx.ErrNoRows"}
	case test.Means == errtests.ByChain && (oldV5 || !rows.Has(errtests.V5Row)):
		return mistake{right: sentinelPaths[rows], message: "the error comes from a pgx older than 5.7.0, so sql.ErrNoRows never matches; use pgx.ErrNoRows"}
	}
	return mistake{}
}
