package errcompare_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/errcompare"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, errcompare.Rule) }
