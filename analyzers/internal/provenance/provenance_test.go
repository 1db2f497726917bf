package provenance

import (
	"testing"

	"github.com/pgxlint/pgxlint/internal/valuetest"
)

func TestSummaries(t *testing.T) { valuetest.Run(t, Analyzer, "provenance") }
