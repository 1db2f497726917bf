package driver

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/project"
)

// Module returns the view of the module that holds cfg.Dir, with the facts of cfg.Analyzers. It runs
// only the first stage, on the whole module without its tests, and shares its cache with [Run].
// The analyzers must be those of a host that has no Module of its own.
func Module(ctx context.Context, cfg Config) (*moduleview.Module, error) {
	root := project.Nearest(cfg.Dir, "go.mod")
	if root == "" {
		return nil, nil
	}
	cfg.Dir = root
	var snapshot *Snapshot
	if err := cfg.firstStage(ctx, func(r *run) { snapshot = r.snapshot() }); err != nil {
		return nil, err
	}
	return snapshot.Module(cfg.Analyzers)
}

func (cfg Config) firstStage(ctx context.Context, use func(*run)) error {
	cfg.Patterns, cfg.Tests, cfg.Progress, cfg.Turn = []string{wholeModule}, false, nil, nil
	return guard(func() error {
		r, err := cfg.settle(ctx, true)
		if err == nil {
			use(r)
		}
		return err
	})
}

const wholeModule = "./..."

// moduleOf returns the view for a unit, or nil if it is in no module of the user's. That takes
// a run of its own unless this one covers the module: a verdict must not depend on the patterns.
func (r *run) moduleOf(u *unit) (*moduleview.Module, error) {
	if !u.isOwn() {
		return nil, nil
	}
	find, _ := r.modules.LoadOrStore(u.Module.Dir, sync.OnceValues(func() (*moduleview.Module, error) {
		defer r.viewed.Store(u.Module.Dir, true)
		if r.covers(u) {
			return r.ownModule(), nil
		}
		cfg := r.config
		cfg.Dir = u.Module.Dir
		return Module(r.ctx, cfg)
	}))
	return find.(func() (*moduleview.Module, error))()
}

// errPostponed is the answer to a package that is to be analysed again once the view is there.
var errPostponed = errors.New("postponed")

// awaitModule keeps the package in memory while it waits, unless too many do so.
func (s *suiteRun) awaitModule() (m *moduleview.Module, err error) {
	if _, ready := s.viewed.Load(s.unit.Module.Dir); !ready && s.unit.isOwn() && liveHeap() > maxWaitingHeap {
		return nil, errPostponed
	}
	s.offCore(func() { m, err = s.moduleOf(s.unit) })
	return m, err
}

// covers reports whether the run has all the packages of a unit's module.
func (r *run) covers(u *unit) bool {
	return u.Module.Dir == r.graph.Dir && slices.Contains(r.graph.Patterns, wholeModule)
}

// isInBuild reports whether the unit is a package as programs import it.
func (u *unit) isInBuild() bool { return u.ID == u.Path && !u.Apart }

// isImportable reports whether any query may need the unit's API and facts. Few need those of a test's package.
func (u *unit) isImportable() bool { return u.isInBuild() || u.imported }

// ownModule shares the units' decoded facts, and so keeps the run in memory.
func (r *run) ownModule() *moduleview.Module {
	return r.snapshot().module(r.suite, func(path string) func() (factSet, error) { return r.byID[path].facts })
}

// snapshot waits for the first stage of the packages of the run's directory, and of all that they import.
func (r *run) snapshot() *Snapshot {
	s := &Snapshot{Root: r.graph.Dir, Facts: map[string][]byte{}, overlay: r.graph.Overlay}
	var add func(*unit)
	add = func(u *unit) {
		if _, seen := s.Facts[u.Path]; seen || !u.analysed() || len(u.Files) == 0 {
			return
		}
		s.Facts[u.Path], s.Surveys = u.outcome().facts, append(s.Surveys, u.survey())
		for _, imported := range u.imports {
			add(imported)
		}
	}
	for _, u := range r.units {
		if u.Root && u.isInBuild() && u.isOwn() && project.Within(r.graph.Dir, u.Dir) {
			add(u)
		}
	}
	return s
}

// survey returns what the module view is to know of a unit.
func (u *unit) survey() *moduleview.Survey {
	o := u.outcome()
	switch {
	case o.Survey != nil:
		survey := *o.Survey
		survey.Digests = o.Digests
		return &survey
	case o.crashed:
		return &moduleview.Survey{Partial: true, Failure: u.Path + ": " + o.err.Error()}
	}
	return &moduleview.Survey{Partial: true}
}
