package ownership_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

// Each function in testdata/summaries has its whole summary beside it.
func TestSummaries(t *testing.T) {
	analysistest.Run(t, scratch.Testdata(t).Dir, ownership.Summaries, "./summaries")
}
