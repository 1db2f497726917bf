// Package errcompare reports tests of pgx errors that wrapping or rewording defeats.
package errcompare

import (
	_ "embed"
	"fmt"
	"go/ast"
	"regexp"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/errtests"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the errcompare rule.
var Rule = rule.Define(rule.Rule{
	Name:     "errcompare",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{errtests.Analyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	var findings []*rule.Finding
	byCondition := map[ast.Node]*rule.Finding{}
	byText := map[ssa.Value]*rule.Finding{}
	tests := pass.ResultOf[errtests.Analyzer].(*errtests.Package)
	for _, test := range tests.Tests {
		message := judge(test, pass.InTest(test.Instr.Pos()))
		if message == "" {
			continue
		}
		syntax := test.Syntax(pass)
		if syntax.At == nil {
			continue
		}
		finding := byCondition[syntax.Whole]
		if finding == nil && test.Means == errtests.ByText {
			finding = byText[test.Subject()]
		}
		if finding == nil {
			finding = &rule.Finding{At: syntax.At, Message: message, Steps: tests.Steps(pass, test), Remedy: rule.Remedy{Title: "Use errors.Is"}}
			findings = append(findings, finding)
		} else if syntax.At.Pos() < finding.At.Pos() {
			finding.At, finding.Message, finding.Steps = syntax.At, message, tests.Steps(pass, test)
		}
		if byCondition[syntax.Whole] = finding; test.Means == errtests.ByText {
			byText[test.Subject()] = finding
		}
		if syntax.Sentinel != nil && test.Origin.Has(test.Database()) {
			finding.Remedy.Edits = edit.Distinct(append(finding.Remedy.Edits, syntax.UseIs(pass, edit.Text(pass.Pass, syntax.Sentinel))...))
		}
	}
	for _, finding := range findings {
		pass.Report(*finding)
	}
}

// databaseText matches words of the errors of pgx and PostgreSQL, and an SQLSTATE.
var databaseText = regexp.MustCompile(`(?i)sqlstate|error:|fatal:|duplicate|unique|constraint|violat|foreign key|no rows|` +
	`context|deadline|time ?out|cancel|conn|closed|refused|broken pipe|eof|deadlock|serializ|transaction|` +
	`relation|column|does not exist|permission denied|syntax|authentication failed|\b\d[\dA-Z]{4}\b`)

var (
	sqlName = regexp.MustCompile(`^"?[a-zA-Z]\w*_\w+"?$`)
	// conditionName matches PostgreSQL's names for an SQLSTATE, which are in no error's text.
	conditionName = regexp.MustCompile(`_(violation|failure|detected|exception|error|canceled|not_available)$|^(undefined|duplicate)_`)
)

// isOwnName reports whether a text is just a name from the project's schema, such as a constraint's. No version or language changes that.
func isOwnName(text string) bool {
	return sqlName.MatchString(text) && !conditionName.MatchString(text)
}

// judge returns what is wrong with a test, or "".
func judge(test *errtests.Test, inTest bool) string {
	switch origin := test.Origin; {
	case test.Means == errtests.ByText:
		return judgeText(test, inTest)
	case test.Target == model.PqError && !inTest:
		return test.Defeat()
	case test.Target.Has(model.NoRows | model.Foreign):
	case !inTest && !origin.Has(errtests.Pgx) && test.Defeat() != "": // a test may check that an error is hidden
		return test.Defeat()
	case test.Chained.Has(test.Target), origin.Has(errtests.Unwrapped), test.IsBare():
		// The right test is there too, or there is no wrapping left.
	case test.Means == errtests.ByEquality && test.Target.Has(model.ContextError) && (origin.Has(errtests.Pgx) || origin.Has(errtests.SQL) && test.Driver == model.PgxDriver):
		sentinel := "Canceled"
		if test.Target == model.DeadlineExceeded {
			sentinel = "DeadlineExceeded"
		}
		return fmt.Sprintf("pgx may wrap context.%s, so this comparison can miss it; use errors.Is", sentinel)
	case test.Means == errtests.ByAssertion && origin.Has(errtests.Pgx|errtests.SQL|errtests.Unknown) && !test.OtherDriver() && !test.OtherSQLDriver():
		// Whoever asserts this type expects the error to be pgx's.
		return "the assertion to *pgconn.PgError fails once the error is wrapped, as pgx does for connect and prepare errors; use errors.As"
	case test.Target.Has(model.Sentinel) && test.Means == errtests.ByEquality:
		return test.Defeat()
	}
	return ""
}

// judgeText spares a test, which pins a message, often a mock's, and fails loudly if that changes.
func judgeText(test *errtests.Test, inTest bool) string {
	switch origin := test.Origin | test.Arriving(errtests.Quoted); {
	case inTest || !origin.Has(test.Database()) || isOwnName(test.Text):
		return ""
	case origin.Has(errtests.Made|errtests.Other|errtests.Unknown) && test.Target == 0 && !databaseText.MatchString(test.Text):
		return "" // it looks for one of the other errors
	case !origin.Has(errtests.Pgx):
		return "an error from the database is matched by its text, which changes with wrapping, driver and the server's language; " +
			"use errors.Is, or errors.As and the error's SQLState"
	}
	return "an error from pgx is matched by its text, which changes with wrapping, version and the server's language; " +
		"use errors.Is, or errors.As and the PgError's Code"
}
