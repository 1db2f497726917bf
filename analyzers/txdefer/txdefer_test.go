package txdefer_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/txdefer"
)

func TestRule(t *testing.T) { ruletest.Run(t, txdefer.Rule) }
