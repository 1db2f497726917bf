package poolnew_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/poolnew"
)

func TestRule(t *testing.T) { ruletest.Run(t, poolnew.Rule) }
