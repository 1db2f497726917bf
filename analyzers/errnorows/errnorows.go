// Package errnorows reports tests for "no rows" that cannot match.
package errnorows

import (
	_ "embed"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/errorigin"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the errnorows rule.
var Rule = rule.Define(rule.Rule{
	Name:     "errnorows",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{errorigin.Analyzer},
	Check:    check,
})

// A mistake is a test that cannot match.
type mistake struct {
	errorigin.Syntax
	message string
	right   string // the path of the package whose ErrNoRows would, if there is one
	needsIs bool
	risk    rule.Risk
}

func check(pass *rule.Pass) {
	tests := pass.ResultOf[errorigin.Analyzer].(*errorigin.Package)
	byFile := map[*token.File][]mistake{}
	for _, test := range tests.Tests {
		if m := judge(test, tests.OldV5); m.message != "" && pass.ReportsAt(test.Instr.Pos()) {
			m.Syntax, m.needsIs = test.Syntax(pass), test.Means == errorigin.ByEquality && test.Origin.Has(errorigin.Wrapped)
			if givesNothing(test) {
				m.risk = rule.Unproven("mind that the callers then get nil and no error")
			}
			file := pass.Fset.File(test.Instr.Pos())
			byFile[file] = append(byFile[file], m)
		}
	}
	for _, mistakes := range byFile {
		for i, remedy := range remedies(pass, mistakes) {
			pass.Report(rule.Finding{At: mistakes[i].At, Message: mistakes[i].message, Remedy: remedy})
		}
	}
}

var sentinelPaths = map[errorigin.Origin]string{
	errorigin.V4Row: "github.com/jackc/pgx/v4", errorigin.V5Row: "github.com/jackc/pgx/v5", errorigin.SQLRow: "database/sql",
}

var rowOrigins = map[errorigin.Target]errorigin.Origin{
	errorigin.V4NoRows: errorigin.V4Row, errorigin.V5NoRows: errorigin.V5Row, errorigin.SQLNoRows: errorigin.SQLRow,
}

func judge(test *errorigin.Test, oldV5 bool) mistake {
	origin := test.Origin
	rows := origin & (errorigin.V4Row | errorigin.V5Row | errorigin.SQLRow)
	switch {
	case test.Means == errorigin.ByText, !test.Target.Has(errorigin.NoRows),
		!origin.Has(errorigin.Pgx | errorigin.SQL), origin.Has(errorigin.Unknown),
		rows.Has(rowOrigins[test.Target]),
		test.Tested&errorigin.NoRows != test.Target, // code that is ready for either
		test.OtherVersion():
	case test.Target != errorigin.SQLNoRows && rows == errorigin.SQLRow:
		return mistake{right: sentinelPaths[rows], message: "the error comes from database/sql, so pgx.ErrNoRows never matches; use sql.ErrNoRows"}
	case rows == 0:
		// A helper for all sorts of errors is not wrong for today's callers, and database/sql alone is not our business.
		if !origin.Has(errorigin.Passed) && (origin.Has(errorigin.Pgx) || test.Target != errorigin.SQLNoRows) {
			return mistake{message: "this error is never ErrNoRows, which only reading a single row returns; " +
				"to notice an empty result, count the rows read or test RowsAffected"}
		}
	case test.Target != errorigin.SQLNoRows:
	case test.Means == errorigin.ByEquality && !test.Chained.Has(errorigin.SQLNoRows):
		return mistake{right: sentinelPaths[rows], message: "the error comes from pgx, so it never equals sql.ErrNoRows; use pgx.ErrNoRows"}
	case test.Means == errorigin.ByChain && (oldV5 || !rows.Has(errorigin.V5Row)):
		return mistake{right: sentinelPaths[rows], message: "the error comes from a pgx older than 5.7.0, so sql.ErrNoRows never matches; use pgx.ErrNoRows"}
	}
	return mistake{}
}
