package queryargs_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/queryargs"
)

func TestRule(t *testing.T) { ruletest.Run(t, queryargs.Rule) }
