package connshared_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/connshared"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, connshared.Rule) }
