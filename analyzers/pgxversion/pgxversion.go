// Package pgxversion reports errors of one major version of pgx that are matched against the other's.
package pgxversion

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/errorigin"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the pgxversion rule.
var Rule = rule.Define(rule.Rule{
	Name:     "pgxversion",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{errorigin.Analyzer},
	Check:    check,
})

// twins gives each target's counterpart in the other version.
var twins = map[errorigin.Target]struct {
	target              errorigin.Target
	name, version, path string
}{
	errorigin.V4NoRows:  {errorigin.V5NoRows, "ErrNoRows", "v5", "github.com/jackc/pgx/v5"},
	errorigin.V5NoRows:  {errorigin.V4NoRows, "ErrNoRows", "v4", "github.com/jackc/pgx/v4"},
	errorigin.V4PgError: {errorigin.V5PgError, "PgError", "v5", "github.com/jackc/pgx/v5/pgconn"},
	errorigin.V5PgError: {errorigin.V4PgError, "PgError", "v4", "github.com/jackc/pgconn"},
}

func check(pass *rule.Pass) {
	for _, test := range pass.ResultOf[errorigin.Analyzer].(*errorigin.Package).Tests {
		if twin := twins[test.Target]; test.OtherVersion() && !test.Tested.Has(twin.target) {
			pass.Report(rule.Finding{At: test.Syntax(pass).At, Message: fmt.Sprintf(
				"the error comes from pgx %s, so the other version's %s never matches; use the one in %s", twin.version, twin.name, twin.path)})
		}
	}
}
