// Package pgxversion reports errors of one major version of pgx that are matched against the other's.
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

// twins gives each target's counterpart in the other version.
var twins = map[model.KnownError]struct {
	target              model.KnownError
	name, version, path string
}{
	model.V4NoRows:  {model.V5NoRows, "ErrNoRows", "v5", "github.com/jackc/pgx/v5"},
	model.V5NoRows:  {model.V4NoRows, "ErrNoRows", "v4", "github.com/jackc/pgx/v4"},
	model.V4PgError: {model.V5PgError, "PgError", "v5", "github.com/jackc/pgx/v5/pgconn"},
	model.V5PgError: {model.V4PgError, "PgError", "v4", "github.com/jackc/pgconn"},
}

func check(pass *rule.Pass) {
	for _, test := range pass.ResultOf[errtests.Analyzer].(*errtests.Package).Tests {
		if twin := twins[test.Target]; test.OtherVersion() && !test.Tested.Has(twin.target) {
			pass.Report(rule.Finding{At: test.Syntax(pass).At, Message: fmt.Sprintf(
				"the error comes from pgx %s, so the other version's %s never matches; use the one in %s", twin.version, twin.name, twin.path)})
		}
	}
}
