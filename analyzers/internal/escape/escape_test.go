package escape_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/pgxlint/pgxlint/analyzers/internal/escape"
)

func TestSummaries(t *testing.T) {
	testdata, err := filepath.Abs("../../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, testdata, escape.Analyzer, "./risks/far")
}
