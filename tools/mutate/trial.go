package main

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
)

// A mutant is the module without one clean-up.
type mutant struct {
	kind    *kind
	call    finding.Span
	origin  *finding.Span // where the same function obtained the value, if it did
	edits   []finding.Edit
	leftOut string // why it does not count, if it does not
	caught  bool
}

// local reports whether the finding belongs in the mutant's own function.
func (m *mutant) local() bool { return m.origin != nil && !m.kind.pool }

// findMutants returns every clean-up of the module, and the packages that could not be searched.
func findMutants(ctx context.Context, cfg driver.Config) ([]*mutant, []driver.Problem, error) {
	cfg.Analyzers = []*analysis.Analyzer{finder}
	result, err := driver.Run(ctx, cfg)
	if err != nil {
		return nil, nil, err
	}
	var mutants []*mutant
	for _, f := range result.Findings {
		name, excuse, _ := strings.Cut(f.Message, ":")
		k := kinds[slices.IndexFunc(kinds, func(k *kind) bool { return k.name == name })]
		m := &mutant{kind: k, call: f.Span, edits: f.Fix.Edits, leftOut: excuse}
		if mutants = append(mutants, m); len(f.Steps) > 0 {
			m.origin = &f.Steps[0].Span
		}
	}
	return mutants, result.Problems, nil
}

// A trial runs the rules on mutants. Every run has the same rules, so that they share the driver's cache.
type trial struct {
	cfg      driver.Config
	baseline *driver.Result
}

func newTrial(ctx context.Context, cfg driver.Config) (trial, error) {
	for _, rule := range analyzers.Rules() {
		if slices.ContainsFunc(kinds, func(k *kind) bool { return slices.Contains(k.rules, rule.Name) }) {
			cfg.Analyzers = append(cfg.Analyzers, rule.Analyzer)
		}
	}
	baseline, err := driver.Run(ctx, cfg)
	return trial{cfg, baseline}, err
}

// judge decides which of a kind's mutants are caught.
func (t trial) judge(ctx context.Context, k *kind, mutants []*mutant) error {
	open := func() []*mutant {
		return slices.DeleteFunc(slices.Clone(mutants), func(m *mutant) bool { return m.kind != k || m.leftOut != "" || m.caught })
	}
	for _, m := range open() {
		if m.reportedBy(t.baseline.Findings) {
			m.leftOut = "reported before the removal"
		}
	}
	if err := t.together(ctx, open()); err != nil {
		return err
	}
	for _, m := range open() {
		added, compiles, err := t.run(ctx, m)
		if err != nil {
			return err
		}
		if m.caught = compiles && slices.ContainsFunc(added, k.catches); !compiles {
			m.leftOut = "the mutant does not compile"
		}
	}
	return nil
}

// together settles most mutants in one run. It takes one for each value, and
// credits it only with a finding where that value was obtained, which no
// removal for another value can cause.
func (t trial) together(ctx context.Context, mutants []*mutant) error {
	byOrigin := map[finding.Span]*mutant{}
	for _, m := range mutants {
		if m.local() {
			byOrigin[*m.origin] = m
		}
	}
	if len(byOrigin) == 0 {
		return nil
	}
	batch := slices.Collect(maps.Values(byOrigin))
	added, _, err := t.run(ctx, batch...)
	for _, m := range batch {
		m.caught = m.reportedBy(added)
	}
	return err
}

func (m *mutant) reportedBy(findings []finding.Finding) bool {
	return m.origin != nil && slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return m.kind.catches(f) && f.Span.File == m.origin.File &&
			m.origin.Start.Line <= f.Span.Start.Line && f.Span.Start.Line <= m.origin.End.Line
	})
}

// run analyses the module with the mutants applied. It returns the new
// findings, and whether all that could be analysed before still can.
func (t trial) run(ctx context.Context, mutants ...*mutant) (added []finding.Finding, compiles bool, err error) {
	if t.cfg.Overlay, err = overlay(mutants); err != nil {
		return nil, false, err
	}
	if mutants[0].local() { // as are the rest of a batch
		t.cfg.Patterns = nil
		for name := range t.cfg.Overlay {
			t.cfg.Patterns = append(t.cfg.Patterns, filepath.Dir(name))
		}
	}
	result, err := driver.Run(ctx, t.cfg)
	if err != nil {
		return nil, false, err
	}
	added = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		return slices.ContainsFunc(t.baseline.Findings, func(old finding.Finding) bool {
			return old.Message == f.Message && old.Span.File == f.Span.File && old.Span.Start.Line == f.Span.Start.Line
		})
	})
	broken := slices.ContainsFunc(result.Problems, func(p driver.Problem) bool { return !slices.Contains(t.baseline.Problems, p) })
	return added, !broken, nil
}

func overlay(mutants []*mutant) (map[string][]byte, error) {
	byFile := map[string][]finding.Edit{}
	for _, m := range mutants {
		byFile[m.call.File] = append(byFile[m.call.File], m.edits...)
	}
	files := map[string][]byte{}
	for name, edits := range byFile {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		// From the end of the file, so that the offsets of the rest hold.
		slices.SortFunc(edits, func(a, b finding.Edit) int { return cmp.Or(b.Start-a.Start, b.End-a.End) })
		for _, edit := range edits {
			content = slices.Replace(content, edit.Start, edit.End, []byte(edit.Text)...)
		}
		files[name] = content
	}
	return files, nil
}
