package stmttimeout_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/stmttimeout"
)

func TestRule(t *testing.T) { ruletest.Run(t, stmttimeout.Rule) }
