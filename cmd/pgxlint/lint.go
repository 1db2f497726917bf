package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/fix"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/report"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// A linter is a run whose options, settings and baseline have been read.
type linter struct {
	*options
	driver   driver.Config
	rules    []*analyzers.Rule
	root     string            // of the project
	accepted baseline.Baseline // nil without -baseline
}

func lint(ctx context.Context, args []string) error {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	if o.version {
		return printVersion()
	}
	l, err := newLinter(o)
	if err != nil {
		return err
	}
	result, outcome, err := l.work(ctx)
	switch {
	case err != nil || ctx.Err() != nil:
		return errors.Join(err, ctx.Err())
	case o.writeBaseline != "":
		return l.record(result)
	case o.diff:
		return l.printDiff(result, outcome)
	case o.fix:
		return l.applyFixes(outcome)
	}
	return l.print(result)
}

func newLinter(o *options) (*linter, error) {
	dir, err := enter(o.dir)
	if err != nil {
		return nil, err
	}
	var settings analyzers.Settings
	if o.config != "" {
		settings, err = config.Load(o.config)
	} else {
		settings, err = config.Find(dir)
	}
	if err != nil {
		return nil, err
	}
	settings.Selections = append(settings.Selections, o.selection)

	l := &linter{options: o, root: project.Root(dir)}
	l.driver = driver.Config{Dir: dir, Patterns: o.patterns, Tests: o.tests, Tags: o.tags, Salt: settings.Digest()}
	if l.rules, err = analyzers.Select(settings.Selections...); err != nil {
		return nil, err
	}
	if l.driver.Analyzers, err = analyzers.New(settings, analyzers.Host{}); err != nil {
		return nil, err
	}
	if o.baseline != "" {
		l.accepted, err = baseline.Read(o.baseline)
	}
	return l, err
}

// enter changes to dir, if one is given, and returns the working directory.
func enter(dir string) (string, error) {
	if dir == "" {
		return os.Getwd()
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return dir, errors.Join(os.Chdir(dir), os.Setenv("PWD", dir)) // PWD keeps symbolic links as they were typed
}

// work does the slow part: the analysis, and the fixes in memory if they are wanted.
func (l *linter) work(ctx context.Context) (*driver.Result, *fix.Outcome, error) {
	if isTerminal(os.Stdout) && isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" {
		progress := report.StartProgress(color.Error, time.Second)
		defer progress.Stop()
		defer context.AfterFunc(ctx, progress.Stop)()
		l.driver.Progress = progress.Update
	}
	result, err := l.analyse(ctx, nil)
	if err != nil || !l.fix && !l.diff {
		return result, nil, err
	}
	outcome, err := fix.Plan(result, func(overlay map[string][]byte) (*driver.Result, error) { return l.analyse(ctx, overlay) })
	return result, outcome, err
}

// analyse returns the findings that are not in the baseline.
func (l *linter) analyse(ctx context.Context, overlay map[string][]byte) (*driver.Result, error) {
	cfg := l.driver
	cfg.Overlay = overlay
	result, err := driver.Run(ctx, cfg)
	if err == nil && l.accepted != nil {
		files := sources.New(overlay)
		result.Findings = l.accepted.Filter(result.Findings, func(f finding.Finding) baseline.Entry { return baseline.Identify(f, l.root, files) })
	}
	return result, err
}

func (l *linter) print(result *driver.Result) error {
	format, out := report.Formats[l.format], io.Writer(os.Stdout)
	if l.format == "text" && isTerminal(os.Stdout) {
		format, out = report.Terminal, color.Output
	}
	if err := format(out, &report.Report{Result: result, Rules: l.rules, Sources: sources.New(nil), Dir: l.driver.Dir, Version: version()}); err != nil {
		return err
	}
	return verdict(result)
}

func (l *linter) record(result *driver.Result) error {
	if len(result.Problems) > 0 {
		return errors.Join(verdict(result), errors.New("no baseline was written, since it would lack the findings of that code"))
	}
	present, files := baseline.Baseline{}, sources.New(nil)
	for _, f := range result.Findings {
		present[baseline.Identify(f, l.root, files)]++
	}
	if err := present.Write(l.writeBaseline); err != nil {
		return err
	}
	note("recorded %s in %s", report.Count(len(result.Findings), "finding"), l.writeBaseline)
	return nil
}

// verdict returns what the exit code is made from: the code that was not analysed, or else errFindings.
func verdict(result *driver.Result) error {
	var problems []error
	for _, problem := range result.Problems {
		problems = append(problems, fmt.Errorf("%s: %s", problem.Where, problem.Cause))
	}
	if len(problems) == 0 && len(result.Findings) > 0 {
		return errFindings
	}
	return errors.Join(problems...)
}

func isTerminal(file *os.File) bool {
	return isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd())
}
