package rowsclose_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/rowsclose"
)

func TestRule(t *testing.T) { ruletest.Run(t, rowsclose.Rule) }
