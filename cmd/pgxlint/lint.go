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
	"github.com/pgxlint/pgxlint/internal/fix"
	"github.com/pgxlint/pgxlint/internal/modules"
	"github.com/pgxlint/pgxlint/internal/report"
)

// A linter is one run of the command over code.
type linter struct {
	*options
	driver    driver.Config // what all modules share
	plan      *modules.Plan
	baselines []*baseline.Accepted
	stale     []baseline.Stale // as of the code before any fix
	past      *past            // nil without -new-from-rev
	printed   bool             // the report is on stdout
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
	if err := l.prepare(ctx); err != nil {
		return err
	}
	defer noteMissed(l.driver.Dir, l.patterns)
	result, outcome, err := l.work(ctx)
	if ctx.Err() != nil {
		return errInterrupted
	}
	if result != nil {
		defer noteLeftOut(result.LeftOut)
		defer l.notePast(result)
	}
	if err == nil && l.prune {
		err = l.pruneBaselines(result)
	} else {
		defer noteStale(l.stale)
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

// prepare finds the modules and the merge base, and reads the settings and the baselines.
func (l *linter) prepare(ctx context.Context) error {
	dir, err := enter(l.dir)
	if err != nil {
		return err
	}
	l.driver = driver.Config{Dir: dir, WorkDir: dir, Patterns: l.patterns, Tests: l.tests, ShowsNoSource: !l.diff && !l.showsExcerpts()}
	if l.coverage {
		l.driver.Analyzers = []*analysis.Analyzer{analyzers.Coverage}
	}
	if l.plan, err = modules.NewPlan(l.driver, l.settings()); err != nil {
		return err
	}
	if err := l.findPast(ctx); err != nil {
		return err
	}
	return l.readBaselines()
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

// analyse returns the findings that are in neither a baseline nor the merge base.
func (l *linter) analyse(ctx context.Context, overlay map[string][]byte) (*driver.Result, error) {
	result, err := l.plan.Run(ctx, overlay, l.driver.Progress)
	if err != nil {
		return result, err
	}
	sieve := l.plan.NewSieve(l.baselines, result)
	left := sieve.Filter(result.Findings)
	if overlay == nil {
		l.stale = sieve.Stale()
	}
	if l.past != nil && len(left) > 0 {
		left, err = l.added(ctx, result)
	}
	result.Findings = left
	return result, err
}
