package dsnliteral_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/dsnliteral"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, dsnliteral.Rule) }
