package poolclose_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/poolclose"
)

func TestRule(t *testing.T) { ruletest.Run(t, poolclose.Rule) }
