package nodeadline_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/nodeadline"
)

func TestRule(t *testing.T) { ruletest.Run(t, nodeadline.Rule) }
