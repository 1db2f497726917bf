package statements

import (
	"testing"

	"github.com/pgxlint/pgxlint/internal/valuetest"
)

func TestSummaries(t *testing.T) { valuetest.Run(t, openAnalyzer, "statements") }
