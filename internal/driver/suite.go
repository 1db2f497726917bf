package driver

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A suite is the analyzers of a run.
type suite struct {
	key       cache.Key
	factsKey  cache.Key            // of the factual analyzers
	reporters []*analysis.Analyzer // those asked for: they run on root packages
	factual   []*analysis.Analyzer // those with facts or a survey, asked for or required: they run on imports too
	factTypes []reflect.Type
}

func newSuite(reporters []*analysis.Analyzer, salt, factsSalt string) (*suite, error) {
	if err := analysis.Validate(reporters); err != nil {
		return nil, err
	}
	s := &suite{reporters: reporters}
	parts := []string{salt}
	for _, a := range reporters {
		if parts = append(parts, a.Name); len(a.FactTypes) > 0 {
			s.factsKey = cache.Hash(salt) // what changes its reports may change its facts
		}
	}
	s.key = cache.Hash(parts...)
	for _, a := range withRequired(reporters) {
		if len(a.FactTypes) > 0 || a.ResultType == reflect.TypeFor[moduleview.Surveyor]() {
			s.factual, s.factsKey = append(s.factual, a), cache.Hash(s.factsKey, a.Name)
		}
		for _, fact := range a.FactTypes {
			s.factTypes = append(s.factTypes, reflect.TypeOf(fact))
		}
	}
	s.key, s.factsKey = cache.Hash(s.key, factsSalt), cache.Hash(s.factsKey, factsSalt)
	if slices.ContainsFunc(withRequired(s.factual), isViewer) { // it would wait for itself
		return nil, errors.New("an analyzer with facts requires the module view, which is made of facts")
	}
	return s, primeEncoding(s.factTypes)
}

// isViewer reports whether an analyzer's result is the module view, which the driver supplies.
func isViewer(a *analysis.Analyzer) bool { return a.ResultType == reflect.TypeFor[*moduleview.View]() }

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

// A suiteRun is the suite at work on one package. Each analyzer runs at most once.
type suiteRun struct {
	*run
	unit    *unit
	checked *checked
	facts   *factView
	view    *moduleview.View
	actions map[*analysis.Analyzer]*action
}

// An action is one analyzer's part in that.
type action struct {
	result      any
	diagnostics []analysis.Diagnostic
}

func (r *run) newSuiteRun(u *unit, c *checked) *suiteRun {
	s := &suiteRun{
		run: r, unit: u, checked: c, actions: map[*analysis.Analyzer]*action{},
		facts: &factView{run: r, unit: u, pkg: c.types, own: map[ownFact]analysis.Fact{}, asked: readLog{}},
	}
	s.view = moduleview.NewView(s.awaitModule)
	return s
}

// describe puts the package's facts and its survey in its outcome.
func (s *suiteRun) describe(o *outcome) error {
	if err := s.apply(s.suite.factual); err != nil || !s.unit.isImportable() {
		return err
	}
	facts, digests, err := s.facts.exportable().encode()
	if err != nil {
		return fmt.Errorf("encoding facts: %w", err)
	}
	if o.facts, o.Digests = facts, digests; len(facts) > 0 {
		o.Facts = cache.Hash(string(digests)) // they cover each fact
	}
	if s.unit.isInBuild() {
		if err := guard(func() error { o.Survey = s.survey(); return nil }); err != nil {
			return fmt.Errorf("the survey for the module view failed: %w", err)
		}
	}
	return nil
}

func (s *suiteRun) survey() (survey *moduleview.Survey) {
	for _, a := range s.suite.factual {
		if surveyor, ok := s.actions[a].result.(moduleview.Surveyor); ok {
			survey = surveyor()
			survey.Dir = s.unit.Dir
		}
	}
	for _, a := range s.suite.factual {
		if contributor, ok := s.actions[a].result.(moduleview.Contributor); ok && survey != nil {
			contributor.Contribute(survey)
		}
	}
	return survey
}

func (s *suiteRun) apply(analyzers []*analysis.Analyzer) error {
	for _, a := range withRequired(analyzers) {
		if s.actions[a] != nil {
			continue
		}
		act := new(action)
		if isViewer(a) {
			act.result = s.view
		} else if err := guard(func() (err error) { act.result, err = a.Run(s.newPass(a, act)); return err }); err != nil {
			return fmt.Errorf("%s failed: %w", a.Name, err)
		}
		s.actions[a] = act
	}
	return nil
}

func (s *suiteRun) newPass(a *analysis.Analyzer, act *action) *analysis.Pass {
	c := s.checked
	pass := &analysis.Pass{
		Analyzer: a, Fset: s.fset, Files: c.files, Pkg: c.types, TypesInfo: c.info, TypesSizes: s.sizes, TypeErrors: c.errs,
		Module:   s.unit.presentedModule(),
		ResultOf: map[*analysis.Analyzer]any{},
		Report:   func(d analysis.Diagnostic) { act.diagnostics = append(act.diagnostics, d) },
		ReadFile: func(path string) ([]byte, error) { return s.readOwn(s.unit, path) },
	}
	for _, required := range a.Requires {
		pass.ResultOf[required] = s.actions[required].result
	}
	s.facts.serve(pass)
	return pass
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
func (r *run) moduleText(m *analysis.Module) string {
	if m == nil {
		return ""
	}
	return fmt.Sprintf("%q %q %q %t %t (%s)", m.Path, m.Version, r.checkout.Portable(m.Dir), m.Main, m.Indirect, r.moduleText(m.Replace))
}

// readOwn reads only what the unit's key covers.
func (r *run) readOwn(u *unit, path string) ([]byte, error) {
	if filepath.Dir(path) != u.Dir || !slices.Contains(u.Files, filepath.Base(path)) {
		return nil, fmt.Errorf("%s is not a file of %s", path, u.Path)
	}
	content, err := r.graph.Read(u.Package, path)
	return slices.Clone(content), err
}
