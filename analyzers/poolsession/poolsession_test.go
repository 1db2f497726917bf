package poolsession_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/poolsession"
)

func TestRule(t *testing.T) { ruletest.Run(t, poolsession.Rule) }
