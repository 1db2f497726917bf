// Package valuetest runs an analyzer on testdata/values, a module on stand-ins for pgx that loads at once.
package valuetest

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

// Run checks the analyzer's diagnostics and facts in one package against the "want" comments.
func Run(t *testing.T, a *analysis.Analyzer, pkg string) {
	t.Helper()
	module, err := filepath.Abs(filepath.Join("..", "testdata", "values"))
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
