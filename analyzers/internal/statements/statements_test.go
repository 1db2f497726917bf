package statements_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/statements"
	"github.com/pgxlint/pgxlint/internal/valuetest"
)

func TestSummaries(t *testing.T) { valuetest.Run(t, statements.Analyzer, "statements") }
