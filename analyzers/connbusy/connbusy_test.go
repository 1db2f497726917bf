package connbusy_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/connbusy"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, connbusy.Rule) }
