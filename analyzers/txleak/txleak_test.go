package txleak_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/txleak"
)

func TestRule(t *testing.T) { ruletest.Run(t, txleak.Rule) }
