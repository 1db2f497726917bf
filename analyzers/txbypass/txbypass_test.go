package txbypass_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/txbypass"
)

func TestRule(t *testing.T) { ruletest.Run(t, txbypass.Rule) }
