package analyzers

import (
	"github.com/pgxlint/pgxlint/analyzers/pgxconnect"
)

// Rules returns every rule, sorted by name.
func Rules() []*Rule {
	return []*Rule{
		pgxconnect.Rule,
	}
}
