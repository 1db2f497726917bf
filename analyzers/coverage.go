package analyzers

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/coverage"
)

// Coverage is an analyzer whose result is a []Resource. It reports nothing.
var Coverage = coverage.Analyzer

// A Resource is one that the code obtains, with the place at which the rules lose sight of it, if they do.
type Resource = coverage.Resource

// The values of [Resource.Kind] for a statement whose text is read, and for its tables if a schema has them.
const (
	StatementKind = coverage.Statement
	TablesKind    = coverage.Tables
)

// ResourceKinds returns the other values of [Resource.Kind].
func ResourceKinds() []string { return slices.Clone(coverage.Kinds) }
