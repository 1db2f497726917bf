package driver

import (
	"context"
	"fmt"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/driver/load"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A run is the state of one call of Run.
type run struct {
	config    Config
	factsOnly bool // there is no second stage

	ctx      context.Context
	graph    *load.Graph
	checkout project.Checkout
	suite    *suite
	cache    cache.Cache
	fset     *token.FileSet
	sizes    types.Sizes

	untraced bool // passwords are not looked for

	units      []*unit
	byID       map[string]*unit
	cgoAnswers map[*load.Package]cgoAnswer // changes only while no unit is at work
	modules    *sync.Map                   // by directory, the func that gives the view
	viewed     *sync.Map                   // the directories for which that has returned

	*universes

	tasks sync.WaitGroup
	cores *cores
}

// A unit is a package, with what the run learns of it.
type unit struct {
	*load.Package
	imports      []*unit // in the order of Package.Imports
	height       int     // of the longest chain of its importers
	imported     bool    // by any package
	showsLibrary bool    // it is one that the settings name, or imports one at any depth
	testVariant  *unit   // the package with its own test files, if the query names that

	outcome func() *outcome
	verdict func() *verdict
	facts   func() (factSet, error)
	digests func() map[string]string // of those, by name

	outlineErr error // in the whole universe
}

// analysed reports whether the unit lies inside the analyzers' horizon.
func (u *unit) analysed() bool { return u.Root || u.ReachesPgx || u.isOwn() }

func (u *unit) isOwn() bool { return u.Module.Path != "" && u.Module.Version == "" }

// importAt returns the unit that an import path means in u's source, or nil.
func (u *unit) importAt(path string) *unit {
	if i := slices.IndexFunc(u.Imports, func(edge load.Import) bool { return edge.Path == path }); i >= 0 {
		return u.imports[i]
	}
	return nil
}

// nameOf returns the name of the package that an import path means there, or "".
func (u *unit) nameOf(path string) string {
	if imported := u.importAt(path); imported != nil {
		return imported.Name
	}
	return ""
}

func newRun(ctx context.Context, graph *load.Graph, suite *suite, store cache.Cache) *run {
	return &run{
		ctx: ctx, graph: graph, checkout: project.CheckoutOf(graph.Dir), suite: suite, cache: store,
		fset: token.NewFileSet(), sizes: types.SizesFor("gc", graph.Env["GOARCH"]),
		cgoAnswers: map[*load.Package]cgoAnswer{}, cores: &cores{free: runtime.GOMAXPROCS(0)},
	}
}

// resetUnits makes a unit of each package, with nothing known of it.
func (r *run) resetUnits() {
	r.units, r.byID, r.modules, r.viewed = nil, map[string]*unit{}, new(sync.Map), new(sync.Map)
	for _, p := range r.graph.Packages {
		u := &unit{Package: p}
		u.showsLibrary = r.isLibrary(u)
		for _, edge := range p.Imports {
			u.imports = append(u.imports, r.units[edge.Index])
		}
		for _, imported := range u.imports {
			imported.imported = true
			u.showsLibrary = u.showsLibrary || imported.showsLibrary
		}
		u.outcome = sync.OnceValue(func() *outcome {
			o := r.settle(u)
			if gotypes := r.cgoAnswers[p].gotypes; gotypes != nil { // importers see other types than a guess gave
				o.apiKey = cache.Hash(o.apiKey, string(gotypes))
			}
			u.explainApart(o)
			return o
		})
		u.verdict = sync.OnceValue(func() *verdict { return r.fitToQuery(u, r.judge(u)) })
		u.facts = sync.OnceValues(func() (factSet, error) { return r.suite.decode(u.outcome().facts) })
		u.digests = sync.OnceValue(func() map[string]string { return u.outcome().Digests.ByName() })
		r.units, r.byID[p.ID] = append(r.units, u), u
	}
	for _, u := range slices.Backward(r.units) {
		for _, imported := range u.imports {
			imported.height = max(imported.height, u.height+1)
		}
		if variant := r.byID[u.Path+" ["+u.Path+".test]"]; variant != nil && variant.Root && u.isInBuild() {
			u.testVariant = variant
		}
	}
}

// settleAll brings every unit to its outcome, or returns as soon as the run is cancelled.
func (r *run) settleAll(progress func(done, total int)) error {
	for {
		r.resetUnits()
		r.resetUniverses()
		if err := r.settleUnits(progress); err != nil || !r.replaceGuesses() {
			return r.ctx.Err()
		}
	}
}

func (r *run) settleUnits(progress func(done, total int)) error {
	analysed := slices.DeleteFunc(slices.Clone(r.units), func(u *unit) bool { return !u.analysed() })
	var done atomic.Int32
	for _, u := range analysed {
		r.tasks.Go(func() {
			u.verdict()
			if progress != nil && r.ctx.Err() == nil {
				progress(int(done.Add(1)), len(analysed))
			}
		})
	}
	finished := make(chan struct{})
	go func() {
		r.tasks.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-r.ctx.Done():
	}
	return r.ctx.Err()
}

// guard turns a panic into an error, so that one package cannot end the run.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return work()
}

// dependency returns the unit with a path among those that u imports, directly or not.
func (r *run) dependency(u *unit, path string) *unit {
	if _, binary, isVariant := strings.Cut(u.ID, " "); isVariant {
		if variant := r.byID[path+" "+binary]; variant != nil {
			return variant
		}
	}
	return r.byID[path]
}
