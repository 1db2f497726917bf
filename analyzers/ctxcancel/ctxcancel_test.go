package ctxcancel_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/ctxcancel"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, ctxcancel.Rule) }
