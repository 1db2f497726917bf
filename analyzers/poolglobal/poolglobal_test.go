package poolglobal_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/poolglobal"
)

func TestRule(t *testing.T) { ruletest.Run(t, poolglobal.Rule) }
