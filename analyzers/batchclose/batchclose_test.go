package batchclose_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/batchclose"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, batchclose.Rule) }
