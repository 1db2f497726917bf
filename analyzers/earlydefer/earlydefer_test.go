package earlydefer_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/earlydefer"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, earlydefer.Rule) }
