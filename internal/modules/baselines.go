package modules

import (
	"maps"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// ReadBaselines returns those that the modules' settings name, each once.
func (p *Plan) ReadBaselines() ([]*baseline.Accepted, error) {
	paths := map[string]bool{}
	for _, t := range p.targets {
		if t.Err == nil && t.settings.Baseline != "" {
			paths[t.settings.Baseline] = true
		}
	}
	var all []*baseline.Accepted
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		accepted, err := baseline.Read(path, p.dir)
		if err != nil {
			return nil, err
		}
		all = append(all, accepted)
	}
	return all, nil
}

// A Sieve holds each finding of a result against the baseline of its module.
type Sieve struct {
	plan     *Plan
	result   *driver.Result
	matchers map[string]*baseline.Matcher // by the baseline's path
}

// NewSieve returns one whose entries are all unused.
func (p *Plan) NewSieve(baselines []*baseline.Accepted, result *driver.Result) *Sieve {
	s, files := &Sieve{p, result, map[string]*baseline.Matcher{}}, sources.New(result.Contents)
	for _, accepted := range baselines {
		s.matchers[accepted.Path] = accepted.Matcher(files)
	}
	return s
}

// Filter returns the findings for which no entry is left.
func (s *Sieve) Filter(findings []finding.Finding) []finding.Finding {
	if len(s.matchers) == 0 {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		matcher := s.matchers[s.plan.targetOf(f.Span.File).settings.Baseline]
		return matcher != nil && matcher.Accepts(f)
	})
}

// Stale returns the unused entries that the run could have matched, for each baseline that has some.
// An incomplete run gives none: code that is not read may silence a finding anywhere.
func (s *Sieve) Stale() (all []baseline.Stale) {
	if len(s.result.Problems) > 0 {
		return nil
	}
	trees := project.Trees(s.plan.dir, s.plan.base.Patterns)
	for _, path := range slices.Sorted(maps.Keys(s.matchers)) {
		stale := s.matchers[path].Stale(baseline.Scope{Files: s.result.Checked, Trees: trees, Reports: func(file, rule string) bool {
			t := s.plan.targetOf(file)
			return t.settings.Baseline == path && t.reports(file, rule)
		}})
		if stale.Count > 0 {
			all = append(all, stale)
		}
	}
	return all
}

// reports reports whether a rule would have all its findings in a file.
func (t target) reports(file, name string) bool {
	r := t.rule(name)
	return r != nil && !t.settings.Excludes(r, file) && (r != analyzers.Audit || !t.isNarrowed())
}

// isNarrowed reports whether the last selection, the command line's, turns a rule off. Its ignore comments are then not judged.
func (t target) isNarrowed() bool {
	usual, _ := analyzers.Select(t.settings.Selections[:max(len(t.settings.Selections)-1, 0)]...)
	return slices.ContainsFunc(usual, func(r *analyzers.Rule) bool { return !slices.Contains(t.rules, r) })
}
