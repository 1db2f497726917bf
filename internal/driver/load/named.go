package load

import (
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/project"
)

// Naming says how files among the patterns led to a package. It is zero if they did not.
type Naming struct {
	Named      []string // the only files that the query asks about, absolute
	Apart      bool     // its files belong to no package of the build
	Constraint string   // what leaves them out, if anything does
}

// Concerns reports whether the query asks about a file of the package.
func (n Naming) Concerns(path string) bool {
	return len(n.Named) == 0 || slices.Contains(n.Named, path)
}

// splitPatterns moves the Go files among the patterns to g.named.
func (g *Graph) splitPatterns() error {
	var patterns []string
	for _, pattern := range g.Patterns {
		if !project.NamesFile(g.Dir, pattern) {
			patterns = append(patterns, pattern)
			continue
		}
		path := project.Absolute(g.Dir, pattern)
		if _, err := g.Files.Read(path); err != nil {
			return err
		}
		if g.Tests || !isTest(path) {
			g.named = append(g.named, path)
		}
	}
	slices.Sort(g.named)
	g.Patterns, g.named = patterns, slices.Compact(g.named)
	return nil
}

// namedDirs returns the directories that are listed only for the sake of a named file.
func (g *Graph) namedDirs() []string {
	dirs := map[string]bool{}
	for _, path := range g.named {
		dirs[filepath.Dir(path)] = true
	}
	for _, pattern := range g.Patterns {
		delete(dirs, filepath.Clean(pattern))
	}
	return slices.Sorted(maps.Keys(dirs))
}

// narrow confines the packages that were found through dirs alone to their named files.
func (g *Graph) narrow(found []*listed, dirs []string) {
	byPattern := func(match string) bool { return !slices.Contains(dirs, match) }
	narrowed := map[string]bool{} // by directory, as test variants match nothing
	for _, l := range found {
		if len(l.Match) > 0 && !slices.ContainsFunc(l.Match, byPattern) {
			l.narrowed, narrowed[l.Dir] = true, l.Dir != ""
		}
	}
	for _, l := range found {
		if !l.DepOnly && (l.narrowed || narrowed[l.Dir]) {
			l.naming.Named = slices.DeleteFunc(slices.Clone(g.named), func(path string) bool { return !l.holds(path) })
			l.narrowed, l.DepOnly = true, len(l.naming.Named) == 0
		}
	}
}

func (l *listed) holds(path string) bool {
	return filepath.Dir(path) == l.Dir && slices.Contains(slices.Concat(l.GoFiles, l.CgoFiles, l.InvalidGoFiles), filepath.Base(path))
}

// listApart returns packages, with their imports, for the named files that none of found holds.
// The go command reads files that it is given by name whatever their constraints.
func (g *Graph) listApart(ctx context.Context, found []*listed) (apart []*listed, err error) {
	strays := slices.DeleteFunc(slices.Clone(g.named), func(path string) bool {
		return slices.ContainsFunc(found, func(l *listed) bool { return l.holds(path) })
	})
	for _, files := range g.groupStrays(strays) {
		more, _, err := g.listWithImports(ctx, files)
		if err != nil {
			return nil, err
		}
		name := filepath.ToSlash(strings.TrimPrefix(files[0], g.Dir+string(filepath.Separator)))
		for _, l := range more {
			if !l.DepOnly {
				l.ImportPath = strings.ReplaceAll(l.ImportPath, "command-line-arguments", name)
				l.naming = Naming{Apart: true, Constraint: g.constraintOf(files[0])}
			}
		}
		apart = append(apart, more...)
	}
	return apart, nil
}

var declaresMain = regexp.MustCompile(`(?m)^func main\(`)

// groupStrays puts together the files that would build together. A directory may hold several programs.
func (g *Graph) groupStrays(paths []string) (groups [][]string) {
	type kind struct{ dir, pkg, constraint string }
	var kinds []kind
	programs, others := map[kind][]string{}, map[kind][]string{}
	for _, path := range paths {
		k := kind{filepath.Dir(path), strings.TrimSuffix(g.headOf(path).Name.Name, "_test"), g.constraintOf(path)}
		if !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
		if file, _ := g.Files.Read(path); declaresMain.Match(file.Content) {
			programs[k] = append(programs[k], path)
		} else {
			others[k] = append(others[k], path)
		}
	}
	for _, k := range kinds {
		for _, program := range programs[k] {
			groups = append(groups, append([]string{program}, others[k]...))
		}
		if len(programs[k]) == 0 {
			groups = append(groups, others[k])
		}
	}
	return groups
}
