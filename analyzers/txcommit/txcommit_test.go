package txcommit_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/txcommit"
)

func TestRule(t *testing.T) { ruletest.Run(t, txcommit.Rule) }
