package poolonce_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/poolonce"
)

func TestRule(t *testing.T) { ruletest.Run(t, poolonce.Rule) }
