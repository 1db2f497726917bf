package shutdownmigrate_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/shutdownmigrate"
)

func TestRule(t *testing.T) { ruletest.Run(t, shutdownmigrate.Rule) }
