package useafterend_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/useafterend"
)

func TestRule(t *testing.T) { ruletest.Run(t, useafterend.Rule) }
