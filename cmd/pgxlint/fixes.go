package main

import (
	"errors"
	"fmt"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/fix"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/report"
)

func (l *linter) printDiff(result *driver.Result, outcome *fix.Outcome) error {
	for _, change := range outcome.Changes {
		patch, err := change.Diff(project.Relative(l.driver.Dir, change.Path))
		if err != nil {
			return err
		}
		if _, err := fmt.Print(patch); err != nil {
			return err
		}
	}
	if left := len(outcome.Left.Findings); left > 0 {
		note("%s would be left; run without -diff to see all", report.Count(left, "finding"))
	}
	return verdict(result)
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
		note("fixed %s in %s", report.Count(outcome.Fixed, "finding"), report.Count(len(outcome.Changes), "file"))
	}
	return l.print(outcome.Left)
}
