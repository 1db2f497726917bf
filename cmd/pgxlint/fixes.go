package main

import (
	"errors"
	"fmt"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/fix"
	"github.com/pgxlint/pgxlint/internal/project"
)

func (l *linter) printDiff(result *driver.Result, outcome *fix.Outcome) error {
	before, err := result.Secrets()
	if err != nil {
		return err
	}
	after, err := outcome.Left.Secrets()
	if err != nil {
		return err
	}
	for _, change := range outcome.Changes {
		name := project.Relative(l.driver.Dir, change.Path)
		patch, withheld := change.Diff(name, before.Mask(change.Path, change.Before), after.Mask(change.Path, change.After))
		if _, err := fmt.Print(patch); err != nil {
			return err
		}
		for _, line := range withheld {
			note("%s:%d: left out of the patch, since this change or one that goes with it would show a password; -fix makes it", name, line)
		}
	}
	if left := len(outcome.Left.Findings); left > 0 {
		note("%s would be left; run without -diff to see all", english.Count(left, "finding"))
	}
	return l.verdict(result)
}

func (l *linter) applyFixes(outcome *fix.Outcome) error {
	var failures error
	for _, change := range outcome.Changes {
		failures = errors.Join(failures, change.Write())
	}
	if failures != nil {
		return failures
	}
	if outcome.Fixed > 0 {
		note("fixed %s in %s", english.Count(outcome.Fixed, "finding"), english.Count(len(outcome.Changes), "file"))
	}
	return l.print(outcome.Left)
}
