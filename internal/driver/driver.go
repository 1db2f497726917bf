// Package driver loads packages and runs analyzers on them.
//
// It gives the findings of the stock checker for a fraction of the work. Only
// packages inside the analyzers' horizon are read in full; the others are
// outlined, as far as those use them. A package's outcome is cached under a key that covers its files,
// and the API of its imports, and holds while the facts that it has read stay the same.
//
// A package goes through two stages. The first gives its facts and its survey, of which
// the module view is made. The second runs the rules, which may wait for that view.
package driver

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/driver/load"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/secrets"
)

// Config says what to analyse, and with what.
type Config struct {
	Dir         string // where the patterns are resolved
	WorkDir     string // where the paths of an -overlay in GOFLAGS start; Dir if empty
	Patterns    []string
	Tests       bool
	Tags        string
	NoWorkspace bool              // ignore any go.work, as GOWORK=off does
	Overlay     map[string][]byte // contents that replace files on disk, by absolute path; nil deletes one
	Focus       []string          // if any, the directories of the only packages to report on
	Analyzers   []*analysis.Analyzer
	Salt        string                // whatever, beyond their names, makes the analyzers report differently
	Libraries   analyzers.Libraries   // that they obey
	Progress    func(done, total int) // may be nil; called from any goroutine
	// ShowsNoSource spares the search for passwords, which takes up to 7% of the time. [Result.Secrets] then fails.
	ShowsNoSource bool
	// Turn, if set, is held from the end of loading. Runs that share it load side by side, and analyse one at a time.
	Turn *sync.Mutex
}

// Result is the outcome of a run.
type Result struct {
	Findings  []finding.Finding  // sorted by place, each once
	Resources []finding.Resource // likewise, if [analyzers.Coverage] ran
	Problems  []Problem          // sorted; any makes the run incomplete
	IllTyped  []string           // file:line:column of each declaration that a problem keeps from being read; sorted
	LeftOut   []load.Constrained // sorted
	Checked   []string           // the files that the run reports on; some more than once
	// Contents holds each file with a finding or a step as it was analysed, passwords included.
	Contents map[string][]byte

	flows    []secrets.Flow // of every analysed package
	untraced bool           // so flows has gaps
}

// A Problem is a package or a function that was not analysed.
type Problem struct {
	Where string // an import path, or file:line
	Cause string
	File  string // absolute: the function's, or one of the package's; empty if it has none
	Line  int
}

// Run analyses the packages that cfg names. Its error is for a run that cannot start, or is cancelled;
// it is a [*load.EmptyError] if a wildcard has nothing to analyse.
func Run(ctx context.Context, cfg Config) (result *Result, err error) {
	ballast()
	err = guard(func() error {
		r, err := cfg.settle(ctx, false)
		if err == nil {
			result, err = r.result()
		}
		return err
	})
	return result, err
}

// settle loads the packages and analyses them.
func (cfg Config) settle(ctx context.Context, factsOnly bool) (*run, error) {
	suite, err := newSuite(cfg.Analyzers, cfg.Salt, cfg.Libraries.Digest())
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(cfg.Dir)
	if err != nil {
		return nil, err
	}
	if len(cfg.Patterns) == 0 {
		cfg.Patterns = []string{"."}
	}
	cfg.WorkDir = cmp.Or(cfg.WorkDir, dir)

	graph, err := load.Load(ctx, load.Query{
		Dir: dir, WorkDir: cfg.WorkDir, Patterns: cfg.Patterns,
		Tests: cfg.Tests, Tags: cfg.Tags, NoWorkspace: cfg.NoWorkspace, Overlay: cfg.Overlay, Focus: cfg.Focus,
	})
	if err != nil {
		return nil, err
	}
	if cfg.Turn != nil {
		cfg.Turn.Lock()
		defer cfg.Turn.Unlock()
	}
	store := cache.Open()
	r := newRun(ctx, graph, suite, store)
	r.untraced = cfg.ShowsNoSource
	r.config, r.factsOnly = cfg, factsOnly
	if err := r.settleAll(cfg.Progress); err != nil {
		return nil, err
	}
	if r.byDir == nil {
		store.Put(r.visitKey(), []byte{1})
	}
	store.Trim()
	return r, nil
}

// Clean removes all that runs have cached.
func Clean() error { return cache.Clean() }
