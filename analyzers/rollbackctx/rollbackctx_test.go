package rollbackctx_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/rollbackctx"
)

func TestRule(t *testing.T) { ruletest.Run(t, rollbackctx.Rule) }
