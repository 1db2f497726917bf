package shutdownorder_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/shutdownorder"
)

func TestRule(t *testing.T) { ruletest.Run(t, shutdownorder.Rule) }
