package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/fatih/color"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/fix"
	"github.com/pgxlint/pgxlint/internal/modules"
	"github.com/pgxlint/pgxlint/internal/report"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// A linter is one run of the command over code.
type linter struct {
	*options
	driver   driver.Config // what all modules share
	plan     *modules.Plan
	accepted *baseline.Accepted // nil without -baseline
	printed  bool               // the report is on stdout
}

func lint(ctx context.Context, args []string) error {
	o, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return err
	case err == nil && o.version:
		return printVersion()
	}
	l := &linter{options: o}
	if err == nil {
		err = guard(func() error { return l.run(ctx) })
	}
	if err != nil && !l.printed {
		return l.printFailure(err)
	}
	return err
}

func (l *linter) run(ctx context.Context) error {
	if err := l.prepare(); err != nil {
		return err
	}
	defer noteMissed(l.driver.Dir, l.patterns)
	result, outcome, err := l.work(ctx)
	if ctx.Err() != nil {
		return errInterrupted
	}
	if result != nil {
		defer noteLeftOut(result.LeftOut)
	}
	switch {
	case err != nil:
		return err
	case l.writeBaseline != "":
		return l.record(result)
	case l.diff:
		return l.printDiff(result, outcome)
	case l.fix:
		return l.applyFixes(outcome)
	}
	return l.print(result)
}

// prepare finds the modules, and reads the settings and the baseline.
func (l *linter) prepare() error {
	dir, err := enter(l.dir)
	if err != nil {
		return err
	}
	l.driver = driver.Config{Dir: dir, WorkDir: dir, Patterns: l.patterns, Tests: l.tests, ShowsNoSource: !l.diff && !l.showsExcerpts()}
	if l.coverage {
		l.driver.Analyzers = []*analysis.Analyzer{analyzers.Coverage}
	}
	if l.plan, err = modules.NewPlan(l.driver, l.settings()); err != nil || l.baseline == "" {
		return err
	}
	if l.accepted, err = baseline.Read(l.baseline, dir); err == nil && l.accepted.Warning != "" {
		note("%s %s", l.baseline, l.accepted.Warning)
	}
	return err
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
	result, err := l.plan.Run(ctx, overlay, l.driver.Progress)
	if err == nil && l.accepted != nil {
		result.Findings = l.accepted.Filter(result.Findings, sources.New(result.Contents))
	}
	return result, err
}

func (l *linter) record(result *driver.Result) error {
	if len(result.Problems) > 0 {
		return errors.Join(verdict(result), errors.New("no baseline was written, since it would lack the findings of that code"))
	}
	if err := baseline.Write(l.writeBaseline, l.driver.Dir, result.Findings, sources.New(result.Contents)); err != nil {
		return err
	}
	note("recorded %s in %s", english.Count(len(result.Findings), "finding"), l.writeBaseline)
	return nil
}
