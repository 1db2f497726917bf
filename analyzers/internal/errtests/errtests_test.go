package errtests

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/valuetest"
)

func TestSummaries(t *testing.T) { valuetest.Run(t, openAnalyzer, "errs") }

func TestOriginsOfTests(t *testing.T) {
	valuetest.Run(t, valuetest.Probe(Analyzer, func(pass *analysis.Pass, pkg *Package) {
		for _, test := range pkg.Tests {
			pass.Reportf(test.Instr.Pos(), "%s", strings.Join(test.Origin.names(), ", "))
		}
	}), "tested")
}
