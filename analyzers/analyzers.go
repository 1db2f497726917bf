// Package analyzers lists pgxlint's rules, for any go/analysis driver.
package analyzers

import (
	"go/ast"
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// A Rule is one check: its name, group, style-guide IDs, page and analyzer.
type Rule = rule.Rule

// FailureCategory is the category of a diagnostic that is no finding: it names
// code that could not be analysed.
const FailureCategory = rule.FailureCategory

// EscapeMessage is that of the related information which says where a leaked value gets away. All of it is the finding's steps.
const EscapeMessage = rule.EscapeMessage

// IsPgx reports whether an import path belongs to pgx. The analyzers read the
// function bodies of the user's own modules and of other packages that import
// pgx, directly or not; a driver may skip all other bodies.
func IsPgx(path string) bool { return horizon.IsPgx(path) }

// IsDriver reports whether the analyzers may look in a package for names that the code does not spell:
// it is part of pgx, database/sql or sqlx, or is lib/pq. Of any other, they see only what the code can reach.
func IsDriver(path string) bool { return horizon.IsDriver(path) || model.DriverIn(path).IsPostgres() }

// Boilerplate returns the generated functions of a file whose bodies the analyzers never read, so that a driver may skip them.
func Boilerplate(file *ast.File) []*ast.FuncDecl { return horizon.Boilerplate(file) }

// IllTyped returns the code that the analyzers leave unread in a package with errors: functions, and
// variables with their values. A driver that runs them on such a package, or on one that imports it,
// must give at least one of [analysis.Pass.TypeErrors]; one without a position will do.
func IllTyped(files []*ast.File, info *types.Info, errs []types.Error) []ast.Node {
	return horizon.IllTyped(files, info, errs)
}

// The groups of rules.
const (
	Bug    = rule.Bug
	Policy = rule.Policy
	Strict = rule.Strict
)
