package driver

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/project"
)

// Module returns the view of the module that holds cfg.Dir, with the facts of cfg.Analyzers. It runs
// only the first stage, on the whole module without its tests, and shares its cache with [Run].
// The analyzers must be those of a host that has no Module of its own.
func Module(ctx context.Context, cfg Config) (module *moduleview.Module, err error) {
	root := project.Nearest(cfg.Dir, "go.mod")
	if root == "" {
		return nil, nil
	}
	cfg.Dir, cfg.Patterns, cfg.Tests, cfg.Progress, cfg.Turn = root, []string{wholeModule}, false, nil, nil
	err = guard(func() error {
		r, err := cfg.settle(ctx, true)
		if err == nil {
			module = r.ownModule()
		}
		return err
	})
	return module, err
}

const wholeModule = "./..."

// moduleOf returns the view for a unit, or nil if it is in no module of the user's. That takes
// a run of its own unless this one covers the module: a verdict must not depend on the patterns.
func (r *run) moduleOf(u *unit) (*moduleview.Module, error) {
	if !u.isOwn() {
		return nil, nil
	}
	find, _ := r.modules.LoadOrStore(u.Module.Dir, sync.OnceValues(func() (*moduleview.Module, error) {
		if r.covers(u) {
			return r.ownModule(), nil
		}
		cfg := r.config
		cfg.Dir = u.Module.Dir
		return Module(r.ctx, cfg)
	}))
	return find.(func() (*moduleview.Module, error))()
}

// covers reports whether the run has all the packages of a unit's module.
func (r *run) covers(u *unit) bool {
	return u.Module.Dir == r.graph.Dir && slices.Contains(r.graph.Patterns, wholeModule)
}

// isInBuild reports whether the unit is a package as programs import it.
func (u *unit) isInBuild() bool { return u.ID == u.Path && !u.Apart }

// ownModule waits for the first stage of the packages of the run's directory, and of all that they import.
func (r *run) ownModule() *moduleview.Module {
	members := moduleFacts{r, map[string]*unit{}}
	var surveys []*moduleview.Survey
	var add func(*unit)
	add = func(u *unit) {
		if members.units[u.Path] != nil || !u.analysed() || len(u.Files) == 0 {
			return
		}
		members.units[u.Path] = u
		if survey := u.outcome().Survey; survey != nil {
			surveys = append(surveys, survey)
		} else {
			surveys = append(surveys, &moduleview.Survey{Partial: true})
		}
		for _, imported := range u.imports {
			add(imported)
		}
	}
	for _, u := range r.units {
		if u.Root && u.isInBuild() && u.isOwn() && project.Within(r.graph.Dir, u.Dir) {
			add(u)
		}
	}
	return moduleview.New(surveys, members)
}

// moduleFacts are the facts of a module's members.
type moduleFacts struct {
	run   *run
	units map[string]*unit
}

func (m moduleFacts) Fact(of moduleview.Object, into analysis.Fact) bool {
	u := m.units[of.Package]
	return u != nil && copyFact(into, u.fact(m.run.suite.keyOf(of.Name, reflect.TypeOf(into))))
}

func (m moduleFacts) Digest(pkg string) string {
	if u := m.units[pkg]; u != nil {
		return u.outcome().ownFactsKey
	}
	return ""
}
