package configs_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/configs"
	"github.com/pgxlint/pgxlint/internal/valuetest"
)

func TestSummaries(t *testing.T) { valuetest.Run(t, configs.Analyzer, "configs") }
