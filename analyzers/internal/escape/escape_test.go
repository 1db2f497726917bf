package escape_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/pgxlint/pgxlint/analyzers/internal/escape"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

func TestSummaries(t *testing.T) {
	analysistest.Run(t, scratch.Testdata(t).Dir, escape.Analyzer, "./risks/far")
}
