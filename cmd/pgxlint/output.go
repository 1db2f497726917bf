package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/driver/load"
	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/report"
)

func (l *linter) showsExcerpts() bool { return l.format == "text" && isTerminal(os.Stdout) }

func (l *linter) print(result *driver.Result) error {
	format, out := report.Formats[l.format], io.Writer(os.Stdout)
	if l.showsExcerpts() {
		format, out = report.Terminal, color.Output
	}
	l.printed = true
	r := &report.Report{Result: result, Rules: l.plan.Rules(), Dir: l.driver.Dir, Version: version()}
	if err := format(out, r); err != nil {
		return err
	}
	if l.coverage {
		if l.format != "text" { // a program reads the report
			out = os.Stderr
		}
		if err := report.Coverage(out, r); err != nil {
			return err
		}
	}
	return l.verdict(result)
}

// printFailure gives a CI system, which would take no report for a clean one, a report of the failure. It returns the failure.
func (l *linter) printFailure(failure error) error {
	if !slices.Contains(report.ForCI, l.format) {
		return failure
	}
	result := &driver.Result{Problems: []driver.Problem{{Where: "pgxlint", Cause: failure.Error()}}}
	return errors.Join(failure, report.Formats[l.format](os.Stdout, &report.Report{Result: result, Version: version()}))
}

// verdict returns what the exit code is made from: the code that was not analysed, or else errFindings.
func (l *linter) verdict(result *driver.Result) error {
	if err := incompleteness(result); err != nil || len(result.Findings) == 0 {
		return err
	}
	if slices.ContainsFunc(result.Findings, l.plan.Fails) {
		return errFindings
	}
	note("%s and no bug, so the run passes under fail-on: bug", english.Count(len(result.Findings), "finding"))
	return nil
}

// incompleteness names the code that was not analysed, if there is any.
func incompleteness(result *driver.Result) error {
	var problems []error
	for _, problem := range result.Problems {
		problems = append(problems, errors.New(report.Describe(problem)))
	}
	if n := len(result.IllTyped); n > 0 {
		problems = append(problems, fmt.Errorf("skipped %s that cannot be type-checked", english.Count(n, "declaration")))
	}
	return errors.Join(problems...)
}

// noteMissed names the modules that the patterns seem to cover, and do not.
func noteMissed(dir string, patterns []string) {
	var names []string
	for _, root := range project.Missed(dir, patterns) {
		names = append(names, project.Relative(dir, root))
	}
	if len(names) > 0 {
		note("the pattern leaves out %s: %s; give no pattern to check every module", english.Count(len(names), "module"), strings.Join(names, ", "))
	}
}

// constraintsShown keeps the note to a line or two.
const constraintsShown = 5

// noteLeftOut counts the files that build constraints hid, with the commonest constraint first.
func noteLeftOut(files []load.Constrained) {
	if len(files) == 0 {
		return
	}
	counts := map[string]int{}
	for _, file := range files {
		counts[file.Constraint]++
	}
	var parts []string
	for _, constraint := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		parts = append(parts, fmt.Sprintf("%s (%d)", constraint, counts[constraint]))
	}
	if more := len(parts) - constraintsShown; more > 0 {
		parts = append(parts[:constraintsShown], fmt.Sprintf("and %d more", more))
	}
	note("build constraints left out %s using pgx: %s; see -tags and the tags setting", english.Count(len(files), "file"), strings.Join(parts, ", "))
}

func isTerminal(file *os.File) bool {
	return isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd())
}
