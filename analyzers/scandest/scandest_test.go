package scandest_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/scandest"
)

func TestRule(t *testing.T) { ruletest.Run(t, scandest.Rule) }
