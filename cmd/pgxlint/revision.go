package main

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/mergebase"
	"github.com/pgxlint/pgxlint/internal/report"
)

// A past is the merge base of -new-from-rev. It is analysed once there is a finding to look for in it.
type past struct {
	*mergebase.Base

	tree   *mergebase.Tree
	result *driver.Result
}

func (l *linter) findPast(ctx context.Context) error {
	if l.revision == "" {
		return nil
	}
	base, err := mergebase.Find(ctx, l.driver.Dir, l.revision)
	if err != nil {
		return fmt.Errorf("-new-from-rev %s: %w", l.revision, err)
	}
	l.past = &past{Base: base}
	return nil
}

// added returns the findings that neither the merge base nor a baseline has.
func (l *linter) added(ctx context.Context, result *driver.Result) ([]finding.Finding, error) {
	if l.past.tree == nil {
		if err := l.analysePast(ctx, result); err != nil {
			return nil, fmt.Errorf("-new-from-rev %s: %w", l.revision, err)
		}
	}
	old, added := l.past.tree.Split(l.past.result, result)
	sieve := l.plan.NewSieve(l.baselines, result)
	sieve.Filter(old) // an entry is for the old finding, not for its new copy
	return sieve.Filter(added), nil
}

// analysePast takes code that cannot be analysed to have had no findings.
func (l *linter) analysePast(ctx context.Context, now *driver.Result) (err error) {
	p := l.past
	if p.tree, err = p.Tree(ctx, slices.Collect(maps.Keys(now.Contents))); err != nil {
		return err
	}
	if p.result, err = l.plan.RunEarlier(ctx, p.tree.Overlay, p.tree.Origins(now), l.driver.Progress); p.result == nil {
		p.result = &driver.Result{Problems: []driver.Problem{{Where: "not analysed", Cause: err.Error()}}}
	}
	return nil
}

// notePast says why old findings may be among those shown.
func (l *linter) notePast(shown *driver.Result) {
	if p := l.past; p != nil && p.result != nil && len(p.result.Problems) > 0 && len(shown.Findings) > 0 {
		note("the merge base %.12s could not be analysed in full, so some of these findings may be old: %s", p.Commit, report.Describe(p.result.Problems[0]))
	}
}
