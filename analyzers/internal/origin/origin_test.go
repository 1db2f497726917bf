package origin_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/valuetest"
)

// probes reports what describe says of the argument of each call of probe.
func probes(separator string, describe func(ssa.Value) []string) *analysis.Analyzer {
	return valuetest.Probe(bodies.Analyzer, func(pass *analysis.Pass, pkg *bodies.Package) {
		for _, fn := range pkg.Funcs {
			for call := range ssautil.Instructions[*ssa.Call](fn) {
				if ssautil.Calls(call, pass.Pkg.Path(), "probe") {
					pass.Reportf(call.Pos(), "%s", strings.Join(describe(call.Call.Args[0]), separator))
				}
			}
		}
	})
}

func TestSources(t *testing.T) {
	valuetest.Run(t, probes("; ", func(v ssa.Value) (names []string) {
		var trace origin.Trace[string]
		trace.Follow(v)
		for source, prefix := range trace.Sources() {
			if call, ok := source.(*ssa.Call); ok && call.Call.Value.Name() == "wrap" {
				trace.FollowIn("wrapped ", call.Call.Args...)
			} else if ssautil.Loaded(source) != nil {
				names = append(names, prefix+"load")
			} else {
				names = append(names, prefix+source.Name())
			}
		}
		return names
	}), "sources")
}

func TestTexts(t *testing.T) {
	valuetest.Run(t, probes(" | ", func(v ssa.Value) (texts []string) {
		for text, leads := range origin.Texts(v) {
			if leads {
				texts = append(texts, "^"+text.String())
			} else {
				texts = append(texts, text.String())
			}
		}
		return texts
	}), "texts")
}
