package errnorows_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/pgxlint/pgxlint/analyzers/errnorows"
	"github.com/pgxlint/pgxlint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, errnorows.Rule) }

func TestOldPgx(t *testing.T) {
	module, err := filepath.Abs("../../testdata/errnorows/before57")
	if err != nil {
		t.Fatal(err)
	}
	analysistest.RunWithSuggestedFixes(t, module, errnorows.Rule.Analyzer, "./...")
}
