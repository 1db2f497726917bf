package poolping_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/poolping"
)

func TestRule(t *testing.T) { ruletest.Run(t, poolping.Rule) }
