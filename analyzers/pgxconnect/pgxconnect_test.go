package pgxconnect_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/pgxconnect"
)

func TestRule(t *testing.T) { ruletest.Run(t, pgxconnect.Rule) }
