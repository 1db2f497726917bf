package pgxversion_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/pgxversion"
)

func TestRule(t *testing.T) { ruletest.Run(t, pgxversion.Rule) }
