// Package ruletest runs a rule on its folder of testdata, a module on the real pgx.
package ruletest

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// Run checks the rule's findings against the "want" comments, and its fixes against the golden files.
func Run(t *testing.T, r *rule.Rule) {
	t.Helper()
	RunFor(t, r, rule.Unattended)
}

// RunFor is [Run] with the fixes that an audience is offered.
func RunFor(t *testing.T, r *rule.Rule, audience rule.Audience) {
	t.Helper()
	testdata, err := filepath.Abs(filepath.Join("..", "..", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	analysistest.RunWithSuggestedFixes(t, testdata, rule.NewAnalyzer(r, audience), "./"+r.Name+"/...")
}
