package poolabandon_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/poolabandon"
)

func TestRule(t *testing.T) { ruletest.Run(t, poolabandon.Rule) }
