package lifetime_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/valuetest"
)

func TestStatesAtExits(t *testing.T) {
	valuetest.Run(t, valuetest.Probe(ownership.Analyzer, func(pass *analysis.Pass, pkg *ownership.Package) {
		for _, decl := range pkg.Decls {
			for _, gap := range decl.Gaps() {
				pass.Reportf(gap.Pos, "%s", gap.Reason)
			}
			for _, trace := range decl.Traces {
				reportExits(pass, trace)
			}
		}
	}), "traces")
}

func reportExits(pass *analysis.Pass, trace *lifetime.Trace) {
	same := func(a, b lifetime.Exit) bool { return a.At == b.At && a.After == b.After }
	for _, exit := range slices.CompactFunc(slices.Clone(trace.Exits), same) {
		if trace.Leaks().Any(func(leak lifetime.Exit) bool { return same(leak, exit) }) {
			pass.Reportf(exit.Pos(), "leaks")
		} else {
			pass.Reportf(exit.Pos(), "%s", exit.After&^summary.Obtained)
		}
	}
}
