package txblocking_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/txblocking"
)

func TestRule(t *testing.T) { ruletest.Run(t, txblocking.Rule) }
