package ctxdropped_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/ctxdropped"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.RunFor(t, ctxdropped.Rule, rule.Editor) }
