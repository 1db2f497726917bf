package driver_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestDependenciesArePrunedUnlessThatFails(t *testing.T) {
	const head = "package app\n\nimport \"net/http\"\n\n"
	p := newProject(t)
	var seen []string
	p.cfg.Analyzers = []*analysis.Analyzer{{Name: "look", Doc: "look", Run: func(pass *analysis.Pass) (any, error) {
		seen = pass.Pkg.Imports()[0].Scope().Names()
		return nil, nil
	}}}
	for _, step := range []struct {
		name, code string
		isWhole    bool
	}{
		{"a first run", "var _ = http.StatusOK", false},
		{"an edit", "func f(r *http.Request) int { return len(r.URL.Query().Encode()) + r.Context().Value(0).(int) }", false},
		{"odd spacing", "var _ = http.\nStatusOK + (http /**/ .StatusGone)", false},
		{"an error", "var _ = http.Missing", true},
	} {
		p.Write(appFile, head+step.code+"\n")
		equal(t, "problems after "+step.name, len(p.run().Problems) > 0, step.isWhole)
		equal(t, "all of net/http after "+step.name, slices.Contains(seen, "ListenAndServe"), step.isWhole)
	}
}
