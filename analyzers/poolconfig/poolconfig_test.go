package poolconfig_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/poolconfig"
)

func TestRule(t *testing.T) { ruletest.Run(t, poolconfig.Rule) }
