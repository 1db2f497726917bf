package rowserr_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/rowserr"
)

func TestRule(t *testing.T) { ruletest.Run(t, rowserr.Rule) }
