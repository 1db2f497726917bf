package driver

import (
	"slices"
	"strings"
	"sync"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/driver/outline"
)

// maxEditedDirs is the number of directories that get a universe of their own in one run.
var maxEditedDirs = 8

// universes are those of one run.
type universes struct {
	whole  *universe
	shared *universe // pruned to what all the analysed packages use

	mu    sync.Mutex
	byDir map[string]*universe // nil unless most packages are likely to be cached
}

func (r *run) resetUniverses() {
	r.universes = &universes{whole: new(universe), shared: r.prunedTo((*unit).analysed)}
	// A package that uses cgo has no outline to prune.
	if r.cache.Get(r.visitKey()) != nil && !slices.ContainsFunc(r.units, func(u *unit) bool { return u.Cgo && u.analysed() }) {
		r.byDir = map[string]*universe{}
	}
}

// visitKey is that of an entry which says that these packages have been analysed before.
func (r *run) visitKey() cache.Key {
	var module string
	if i := slices.IndexFunc(r.units, func(u *unit) bool { return u.Root }); i >= 0 {
		module = r.units[i].Module.Path
	}
	return cache.Hash("visit", module, r.suite.factsKey)
}

// prunedFor gives an edited package a universe that it shares only with its tests, and which is that much smaller.
func (r *run) prunedFor(u *unit) *universe {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byDir[u.Dir] == nil {
		if r.byDir == nil || len(r.byDir) >= maxEditedDirs {
			return r.shared
		}
		r.byDir[u.Dir] = r.prunedTo(func(other *unit) bool { return other.Dir == u.Dir })
	}
	return r.byDir[u.Dir]
}

// prunedTo returns a universe for some units.
func (r *run) prunedTo(isUser func(*unit) bool) *universe {
	p := &pruning{r, isUser}
	return &universe{isUser: isUser, pruned: sync.OnceValue(p.prune)}
}

// A pruning fits a run's packages to what some of them use.
type pruning struct {
	*run

	isUser func(*unit) bool
}

func (p *pruning) prune() map[*unit]outline.Outline {
	pruner := outline.NewPruner()
	var adding sync.Mutex
	var reading sync.WaitGroup
	for _, u := range p.units {
		if !p.isUser(u) {
			continue
		}
		reading.Go(func() {
			uses := p.usesOf(u)
			adding.Lock()
			defer adding.Unlock()
			for _, file := range uses {
				pruner.Use(prunable{p, u}, file)
			}
		})
	}
	reading.Wait()
	for _, u := range p.units {
		if p.isLibrary(u) && !p.isUser(u) {
			pruner.Keep(prunable{p, u})
		}
	}
	outlines := map[*unit]outline.Outline{}
	for pkg, api := range pruner.Prune() {
		outlines[pkg.(prunable).unit] = api
	}
	return outlines
}

// usesOf leaves out the files of a test variant that its package has too. A file that cannot be read fails the unit by itself.
func (p *pruning) usesOf(u *unit) (uses []*outline.Uses) {
	plain := p.plainOf(u)
	if slices.ContainsFunc(u.imports, func(imported *unit) bool { return imported.ID != imported.Path }) {
		plain = nil // its imports are others
	}
	_ = p.onCore(urgency{stage: ofImports}, func() error {
		for i, path := range u.Paths() {
			if plain == nil || !slices.Contains(plain.Files, u.Files[i]) {
				src, _ := p.graph.Read(u.Package, path)
				uses = append(uses, outline.UsesOf(string(src), u.nameOf))
			}
		}
		return nil
	})
	return uses
}

// A prunable is a unit as the pruner sees it.
type prunable struct {
	pruning *pruning
	unit    *unit
}

func (p prunable) Import(path string) outline.Package {
	if imported := p.unit.importAt(path); imported != nil && !p.pruning.isUser(imported) {
		return prunable{p.pruning, imported}
	}
	return nil
}

func (p prunable) Index() (index *outline.Index) {
	index = new(outline.Index) // its users then fail, and meet the error in the whole universe
	_ = p.pruning.onCore(urgency{stage: ofImports}, func() (err error) { index, err = p.pruning.index(p.unit, false); return err })
	return index
}

// IsSearched holds for a driver: the analyzers look for names in it that no code may spell.
func (p prunable) IsSearched() bool { return analyzers.IsDriver(p.unit.Path) }

// isLibrary reports whether the settings may declare one of a unit's functions.
func (r *run) isLibrary(u *unit) bool {
	return slices.ContainsFunc(r.config.Libraries, func(d analyzers.Declaration) bool { return strings.HasPrefix(d.Name, u.Path+".") })
}
