package load

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A memory is an answer of "go list", with the state of all that it was read from.
type memory struct {
	Packages  []*Package
	LeftOut   []Constrained
	Unmatched string
	Watch     watch
	State     cache.Key
}

// recallOrAsk fills in the graph, from memory if it can.
func (g *Graph) recallOrAsk(ctx context.Context, store cache.Cache) error {
	if !store.On() || !g.isWatchable() {
		return g.ask(ctx)
	}
	start := time.Now()
	if g.recall(store) {
		return nil
	}
	if err := g.ask(ctx); err != nil {
		return err
	}
	g.remember(store, start)
	return nil
}

// isWatchable reports whether we know every file that the answer depends on.
func (g *Graph) isWatchable() bool {
	if g.Env.flag("modfile") != "" || g.Env.flag("overlay") != "" {
		return false
	}
	return !slices.ContainsFunc(g.Patterns, func(pattern string) bool { return !project.IsLocal(pattern) })
}

// memoryKey keeps the answers under different overlays apart, so that one does not displace another.
func (g *Graph) memoryKey(replaced []string) cache.Key {
	return cache.Hash("packages", fmt.Sprintf("%q %q %q %t %q %q %q", g.Dir, g.Patterns, g.named, g.Tests, g.Tags, g.Env, replaced))
}

// recall also tries the answer without the overlay, which holds if that changes no import in this module.
// Only fixed files are not watched.
func (g *Graph) recall(store cache.Cache) bool {
	replaced := slices.Sorted(maps.Keys(g.Overlay))
	return g.recallKey(store, g.memoryKey(replaced)) ||
		len(replaced) > 0 && !slices.ContainsFunc(replaced, g.Env.isFixed) && g.recallKey(store, g.memoryKey(nil))
}

func (g *Graph) recallKey(store cache.Cache, key cache.Key) bool {
	m := cache.Load[memory](store, key)
	if m == nil || m.Watch.state(g.Files) != m.State {
		return false
	}
	g.Packages, g.LeftOut, g.unmatched = m.Packages, m.LeftOut, m.Unmatched
	return true
}

// remember keeps the answer, unless a file changed while it was being given,
// or it names a fault: the cure for that may lie anywhere.
func (g *Graph) remember(store cache.Cache, asked time.Time) {
	if slices.ContainsFunc(g.Packages, func(p *Package) bool { return p.Fault != "" }) {
		return
	}
	m := &memory{Packages: g.Packages, LeftOut: g.LeftOut, Unmatched: g.unmatched, Watch: g.watch()}
	if m.State = m.Watch.state(g.Files); !m.Watch.touchedSince(asked) {
		cache.Store(store, g.memoryKey(slices.Sorted(maps.Keys(g.Overlay))), m)
	}
}

func (g *Graph) watch() watch {
	var w watch
	for _, pattern := range g.Patterns {
		t := g.treeOf(pattern)
		w.Dirs, w.Present = append(w.Dirs, t.dirs...), append(w.Present, t.borders...)
	}
	for _, p := range g.Packages {
		if p.Fixed {
			w.Present = append(w.Present, p.Module.Dir) // the module cache may be cleaned
			continue
		}
		w.Dirs = append(w.Dirs, p.Dir)
		for dir := p.Dir; dir != p.Module.Dir && project.Within(p.Module.Dir, dir); dir = filepath.Dir(dir) {
			w.Present = append(w.Present, filepath.Join(dir, "go.mod")) // would claim the package
		}
		for _, name := range p.Embedded {
			w.Present = append(w.Present, filepath.Join(p.Dir, name))
		}
	}
	for _, path := range []string{g.Env["GOWORK"], g.Env["GOMOD"]} {
		if path != "" {
			w.addManifest(g.Files, path)
		}
	}
	for _, paths := range []*[]string{&w.Dirs, &w.Manifests, &w.Present} {
		slices.Sort(*paths)
		*paths = slices.Compact(*paths)
	}
	return w
}

// addManifest adds a go.work or go.mod file, and those of the local modules that it names.
func (w *watch) addManifest(files *Files, path string) {
	if slices.Contains(w.Manifests, path) {
		return
	}
	dir := filepath.Dir(path)
	w.Manifests = append(w.Manifests, path, path+".sum", filepath.Join(dir, "go.sum"), filepath.Join(dir, "vendor", "modules.txt"))
	w.Present = append(w.Present, filepath.Join(dir, "vendor"))

	file, _ := files.Read(path) // a manifest that does not read or parse has no say
	var modules []string
	var replacements []*modfile.Replace
	if mod, err := modfile.Parse(path, file.Content, nil); err == nil {
		replacements = mod.Replace
	} else if work, err := modfile.ParseWork(path, file.Content, nil); err == nil {
		replacements = work.Replace
		for _, use := range work.Use {
			modules = append(modules, use.Path)
		}
	}
	for _, replacement := range replacements {
		if replacement.New.Version == "" {
			modules = append(modules, replacement.New.Path)
		}
	}
	for _, module := range modules {
		w.addManifest(files, filepath.Join(project.Absolute(dir, module), "go.mod"))
	}
}
