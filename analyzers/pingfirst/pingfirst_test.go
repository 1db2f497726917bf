package pingfirst_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/pingfirst"
)

func TestRule(t *testing.T) { ruletest.Run(t, pingfirst.Rule) }
