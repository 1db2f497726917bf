package connrelease_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/connrelease"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, connrelease.Rule) }
