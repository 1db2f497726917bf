// Package valuetest runs an analyzer on its testdata, a module with a stand-in for pgx that loads at once.
package valuetest

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

// Run checks the analyzer's diagnostics and facts in one package against the "want" comments.
// It is for the tests of the packages in analyzers/internal.
func Run(t *testing.T, a *analysis.Analyzer, pkg string) {
	t.Helper()
	module, err := filepath.Abs(filepath.Join("..", "..", "..", "internal", "valuetest", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, module, a, "./"+pkg)
}

// Probe returns an analyzer that runs report on the result of another.
func Probe[R any](of *analysis.Analyzer, report func(*analysis.Pass, R), facts ...analysis.Fact) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:      "probe",
		Doc:       "show the result of " + of.Name,
		Requires:  []*analysis.Analyzer{of},
		FactTypes: facts,
		Run: func(pass *analysis.Pass) (any, error) {
			report(pass, pass.ResultOf[of].(R))
			return nil, nil
		},
	}
}
