package analyzers

import (
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// WithModule returns analyzers that see the host's module view, if it has one. [New] and [NewPerPackage] do this themselves.
func (h Host) WithModule(analyzers ...*analysis.Analyzer) []*analysis.Analyzer {
	if h.Module == nil {
		return analyzers
	}
	return substitute(analyzers, wiring.Analyzer, h.viewer())
}

// viewer returns the analyzer that stands in for [wiring.Analyzer] in this host.
func (h Host) viewer() *analysis.Analyzer {
	viewer := *wiring.Analyzer
	viewer.Requires = []*analysis.Analyzer{source.Analyzer}
	viewer.Run = func(pass *analysis.Pass) (any, error) {
		return moduleview.NewView(func() (*moduleview.Module, error) {
			files := filesOf(pass)
			i := slices.IndexFunc(files, func(file *source.File) bool { return !file.Generated })
			if i < 0 || pass.Module == nil || pass.Module.Path == "" || pass.Module.Version != "" {
				return nil, nil
			}
			return h.Module(filepath.Dir(files[i].Path()))
		}), nil
	}
	return &viewer
}

// substitute returns the analyzers with one requirement replaced by another, at any depth.
// Those above it are copied, and still find their results under the originals.
func substitute(analyzers []*analysis.Analyzer, old, replacement *analysis.Analyzer) []*analysis.Analyzer {
	copies := map[*analysis.Analyzer]*analysis.Analyzer{old: replacement}
	var copyAll func([]*analysis.Analyzer) []*analysis.Analyzer
	copyAll = func(originals []*analysis.Analyzer) (all []*analysis.Analyzer) {
		for _, a := range originals {
			if copies[a] == nil {
				copies[a] = requiring(a, copyAll(a.Requires))
			}
			all = append(all, copies[a])
		}
		return all
	}
	return copyAll(analyzers)
}

// requiring returns a, or a copy of it whose requirements stand for a's own.
func requiring(a *analysis.Analyzer, requires []*analysis.Analyzer) *analysis.Analyzer {
	if slices.Equal(requires, a.Requires) {
		return a
	}
	changed := *a
	changed.Requires = requires
	changed.Run = func(pass *analysis.Pass) (any, error) {
		for i, original := range a.Requires {
			pass.ResultOf[original] = pass.ResultOf[requires[i]]
		}
		return a.Run(pass)
	}
	return &changed
}
