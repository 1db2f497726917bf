package driver

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
)

// A suite is the analyzers of a run.
type suite struct {
	key       cache.Key
	reporters []*analysis.Analyzer // those asked for: they run on root packages
	factual   []*analysis.Analyzer // those with facts, asked for or required: they run on imports too
	factTypes []reflect.Type
}

func newSuite(reporters []*analysis.Analyzer, salt string) (*suite, error) {
	if err := analysis.Validate(reporters); err != nil {
		return nil, err
	}
	s := &suite{reporters: reporters}
	parts := []string{salt}
	for _, a := range reporters {
		parts = append(parts, a.Name)
	}
	s.key = cache.Hash(parts...)
	for _, a := range withRequired(reporters) {
		if len(a.FactTypes) > 0 {
			s.factual = append(s.factual, a)
		}
		for _, fact := range a.FactTypes {
			s.factTypes = append(s.factTypes, reflect.TypeOf(fact))
		}
	}
	return s, primeEncoding(s.factTypes)
}

// withRequired returns the analyzers and all that they require, each after its requirements.
func withRequired(analyzers []*analysis.Analyzer) (order []*analysis.Analyzer) {
	var visit func([]*analysis.Analyzer)
	visit = func(analyzers []*analysis.Analyzer) {
		for _, a := range analyzers {
			if !slices.Contains(order, a) {
				visit(a.Requires)
				order = append(order, a)
			}
		}
	}
	visit(analyzers)
	return order
}

// An action is one analyzer at work on one package.
type action struct {
	result      any
	diagnostics []analysis.Diagnostic
}

// applySuite runs the analyzers on a unit, and puts their facts and reports in rec.
func (r *run) applySuite(u *unit, c *checked, rec *record) (err error) {
	wanted := r.suite.factual
	if u.Root {
		wanted = r.suite.reporters
	}
	facts := &factView{run: r, unit: u, pkg: c.types, own: map[ownFact]analysis.Fact{}}
	actions := map[*analysis.Analyzer]*action{}
	for _, a := range withRequired(wanted) {
		act := new(action)
		pass := &analysis.Pass{
			Analyzer: a, Fset: r.fset, Files: c.files, Pkg: c.types, TypesInfo: c.info, TypesSizes: r.sizes,
			Module:   u.presentedModule(),
			ResultOf: map[*analysis.Analyzer]any{},
			Report:   func(d analysis.Diagnostic) { act.diagnostics = append(act.diagnostics, d) },
			ReadFile: func(path string) ([]byte, error) { return r.readOwn(u, path) },
		}
		for _, required := range a.Requires {
			pass.ResultOf[required] = actions[required].result
		}
		facts.serve(pass)
		if err := guard(func() (err error) { act.result, err = a.Run(pass); return err }); err != nil {
			return fmt.Errorf("%s failed: %w", a.Name, err)
		}
		actions[a] = act
	}
	if rec.Facts, err = facts.exportable().encode(); err != nil {
		return fmt.Errorf("encoding facts: %w", err)
	}
	if u.Root {
		for _, a := range wanted {
			for _, d := range actions[a].diagnostics {
				rec.add(r.fset, a.Name, d)
			}
		}
	}
	return nil
}

// presentedModule makes a root the user's own, wherever it comes from, so that the analyzers read it.
func (u *unit) presentedModule() *analysis.Module {
	module := u.Module
	if u.Root && !u.isOwn() {
		module.Path, module.Version = cmp.Or(module.Path, "std"), ""
	}
	return &module
}

// moduleText spells out, for a key, what an analyzer can learn of a module.
func moduleText(m *analysis.Module) string {
	if m == nil {
		return ""
	}
	return fmt.Sprintf("%q %q %q %t %t (%s)", m.Path, m.Version, m.Dir, m.Main, m.Indirect, moduleText(m.Replace))
}

// readOwn reads only what the unit's key covers.
func (r *run) readOwn(u *unit, path string) ([]byte, error) {
	if filepath.Dir(path) != u.Dir || !slices.Contains(u.Files, filepath.Base(path)) {
		return nil, fmt.Errorf("%s is not a file of %s", path, u.Path)
	}
	content, err := r.graph.Read(u.Package, path)
	return slices.Clone(content), err
}
