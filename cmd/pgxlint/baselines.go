package main

import (
	"errors"

	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/sources"
)

func (l *linter) readBaselines() (err error) {
	if l.baselines, err = l.plan.ReadBaselines(); err != nil {
		return err
	}
	if l.prune && len(l.baselines) == 0 {
		return errors.New("-prune-baseline needs a baseline; name it with -baseline, or in the settings")
	}
	for _, accepted := range l.baselines {
		if warning := accepted.Warning(); warning != "" {
			note("%s %s", accepted.Path, warning)
		}
	}
	return nil
}

func (l *linter) record(result *driver.Result) error {
	if err := incompleteness(result); err != nil {
		return errors.Join(err, errors.New("no baseline was written, since it would lack the findings of that code"))
	}
	if err := baseline.Write(l.writeBaseline, l.driver.Dir, result.Findings, sources.New(result.Contents)); err != nil {
		return err
	}
	note("recorded %s in %s", english.Count(len(result.Findings), "finding"), l.writeBaseline)
	return nil
}

func (l *linter) pruneBaselines(result *driver.Result) error {
	switch {
	case len(result.Problems) > 0:
		note("nothing was pruned, since the run is incomplete")
	case len(l.stale) == 0:
		note("nothing to prune")
	}
	for _, stale := range l.stale {
		if err := stale.Prune(); err != nil {
			return err
		}
		note("pruned %s from %s", english.Count(stale.Count, "finding"), stale.Path)
	}
	return nil
}

func noteStale(all []baseline.Stale) {
	for _, stale := range all {
		note("%s records %s that the code no longer has; run with -prune-baseline", stale.Path, english.Count(stale.Count, "finding"))
	}
}
