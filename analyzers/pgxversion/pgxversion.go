// Package pgxversion reports errors of pgx that are matched against those of another version or driver.
package pgxversion

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/errtests"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the pgxversion rule.
var Rule = rule.Define(rule.Rule{
	Name:     "pgxversion",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{errtests.Analyzer},
	Check:    check,
})

// A version is what there is to match in one major version.
type version struct {
	name        string
	errors      model.KnownError
	pgx, pgconn string
}

var (
	v4 = version{"v4", model.OfV4, "github.com/jackc/pgx/v4", "github.com/jackc/pgconn"}
	v5 = version{"v5", model.OfV5, "github.com/jackc/pgx/v5", "github.com/jackc/pgx/v5/pgconn"}
)

func check(pass *rule.Pass) {
	tests := pass.ResultOf[errtests.Analyzer].(*errtests.Package)
	for _, test := range tests.Tests {
		if test.OtherSQLDriver() && !pass.InTest(test.Instr.Pos()) {
			checkSQLDriver(pass, tests, test)
		}
		if !test.OtherDriver() {
			continue
		}
		source := v4
		if test.Origin.Has(errtests.V5) {
			source = v5
		}
		name, twins, path := "PgError", model.PgError, source.pgconn
		if test.Target.Has(model.NoRows | model.ForeignNoRows) {
			name, twins, path = "ErrNoRows", model.NoRows, source.pgx
		} else if test.Target.Has(model.Sentinel) {
			name, twins, path = "sentinel", model.Sentinel, source.pgx
		}
		advice := fmt.Sprintf("the other version's %s never matches; use the one in %s", name, path)
		if test.Target.Has(model.Foreign) {
			advice = fmt.Sprintf("this error of another driver never matches; use the %s in %s", name, path)
		}
		if !test.Tested.Has(twins & source.errors) {
			pass.Report(rule.Finding{At: test.Syntax(pass).At, Steps: tests.Steps(pass, test), Message: fmt.Sprintf(
				"the error comes from pgx %s, so %s", source.name, advice)})
		}
	}
}

// checkSQLDriver spares code that is ready for either.
func checkSQLDriver(pass *rule.Pass, tests *errtests.Package, test *errtests.Test) {
	message := "the module never opens lib/pq, so *pq.Error never matches; use *pgconn.PgError"
	if test.Driver == model.PqDriver {
		message = "the error comes from lib/pq, so *pgconn.PgError never matches; use *pq.Error"
	}
	if !test.Tested.Has(model.PqError) || !test.Tested.Has(model.PgError) {
		pass.Report(rule.Finding{At: test.Syntax(pass).At, Steps: tests.Steps(pass, test), Message: message})
	}
}
