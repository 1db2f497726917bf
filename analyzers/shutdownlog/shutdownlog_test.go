package shutdownlog_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
	"github.com/pgxlint/pgxlint/analyzers/shutdownlog"
)

func TestRule(t *testing.T) { ruletest.Run(t, shutdownlog.Rule) }
