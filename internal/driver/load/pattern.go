package load

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/project"
)

// A tree is what the go command searches for a pattern with "...".
type tree struct {
	dirs    []string
	borders []string // the go.mod files at which the search stops
}

// search adds root and the directories below it. Only in a workspace does it enter other modules.
func (t *tree) search(version project.Overlay, root string, workspace bool) {
	t.dirs = append(t.dirs, root)
	for _, entry := range visibleEntries(version, root) {
		if !entry.IsDir() || entry.Name() == "testdata" {
			continue
		}
		dir := filepath.Join(root, entry.Name())
		manifest := filepath.Join(dir, "go.mod")
		switch {
		case version.Has(manifest) && !workspace:
			t.borders = append(t.borders, manifest)
		case entry.Name() == "vendor": // it may be a package, but the search stops there
			t.dirs = append(t.dirs, dir)
		default:
			t.search(version, dir, workspace)
		}
	}
}

// treeOf returns what a local pattern searches; nothing if it has no wildcard.
func (g *Graph) treeOf(pattern string) (t tree) {
	if prefix, _, wild := strings.Cut(project.Absolute(g.Dir, pattern), "..."); wild {
		t.search(g.Overlay, filepath.Dir(prefix), g.Env["GOWORK"] != "")
	}
	return t
}

// wildcardDirs returns the user's directories that the wildcards match, with a package in them or not.
func (g *Graph) wildcardDirs() (dirs []string) {
	for _, pattern := range g.Patterns {
		if pattern == "all" || pattern == "work" {
			pattern = "..."
		}
		switch {
		case !strings.Contains(pattern, "..."):
		case project.IsLocal(pattern):
			matches := wildcard(filepath.ToSlash(project.Absolute(g.Dir, pattern)))
			dirs = append(dirs, slices.DeleteFunc(g.treeOf(pattern).dirs, func(dir string) bool { return !matches(filepath.ToSlash(dir)) })...)
		default:
			matches := wildcard(pattern)
			for _, module := range g.mainModules() {
				var t tree
				t.search(g.Overlay, module.Dir, false)
				dirs = append(dirs, slices.DeleteFunc(t.dirs, func(dir string) bool {
					return !matches(path.Join(module.Path, filepath.ToSlash(dir[len(module.Dir):])))
				})...)
			}
		}
	}
	return dirs
}

func (g *Graph) mainModules() (modules []analysis.Module) {
	for _, p := range g.Packages {
		if p.Module.Main && !slices.ContainsFunc(modules, func(m analysis.Module) bool { return m.Dir == p.Module.Dir }) {
			modules = append(modules, p.Module)
		}
	}
	return modules
}

// wildcard matches as the go command does: "..." is any text, and "x/..." is x too.
func wildcard(pattern string) func(name string) bool {
	stem, isTree := strings.CutSuffix(pattern, "/...")
	expr := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(stem, "\uFFFD")), `\.\.\.`, ".*")
	if isTree {
		expr += "(/.*)?"
	}
	return regexp.MustCompile("^" + expr + "$").MatchString
}
