package analyzers

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/coverage"
)

// Coverage is an analyzer whose result is a []Resource. It reports nothing.
var Coverage = coverage.Analyzer

// A Resource is one that the code obtains, with the place at which the rules lose sight of it, if they do.
type Resource = coverage.Resource

// ResourceKinds returns the values of [Resource.Kind].
func ResourceKinds() []string { return slices.Clone(coverage.Kinds) }
