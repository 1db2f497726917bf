package load

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A Constrained is a file that uses pgx, and that a build constraint leaves out.
type Constrained struct {
	File       string // absolute
	Constraint string // as in a //go:build line
}

// An ignored file is left out of its package, whatever it uses.
type ignored struct {
	Constrained
	imports []string
	addsTo  string // the import path of its package; empty if importers would not see the file
}

// findLeftOut fills in LeftOut, given the packages that the patterns match.
func (g *Graph) findLeftOut(ctx context.Context, matched []*listed) error {
	empty, err := g.emptyPackages(ctx, matched)
	if err != nil {
		return err
	}
	var files []ignored
	for _, l := range slices.Concat(matched, empty) {
		if !g.Env.isFixed(l.Dir) {
			files = append(files, g.ignoredFiles(l)...)
		}
	}
	g.LeftOut = slices.DeleteFunc(g.usingPgx(files), func(c Constrained) bool { return slices.Contains(g.named, c.File) })
	slices.SortFunc(g.LeftOut, func(a, b Constrained) int { return cmp.Compare(a.File, b.File) })
	return nil
}

// emptyPackages returns those that a wildcard passes over in silence, since all their files are left out.
func (g *Graph) emptyPackages(ctx context.Context, matched []*listed) ([]*listed, error) {
	seen := map[string]bool{}
	for _, l := range matched {
		seen[l.Dir] = true
	}
	var dirs []string
	for _, dir := range g.wildcardDirs() {
		if !seen[dir] && slices.ContainsFunc(visibleEntries(g.Overlay, dir), isGoFile) && !project.IsIgnored(dir) {
			dirs = append(dirs, dir)
		}
		seen[dir] = true
	}
	if len(dirs) == 0 {
		return nil, nil
	}
	found, _, err := g.listPackages(ctx, []string{"-find"}, dirs)
	// A directory with files to build was passed over for another reason.
	return slices.DeleteFunc(found, func(l *listed) bool { return l.Name != "" }), err
}

func (g *Graph) ignoredFiles(l *listed) (files []ignored) {
	for _, name := range l.IgnoredGoFiles {
		if isTest(name) && !g.Tests {
			continue
		}
		path := filepath.Join(l.Dir, name)
		head := g.headOf(path)
		file := ignored{Constrained: Constrained{path, g.constraintOf(path)}, imports: importsOf(head)}
		if !isTest(name) && head.Name.Name != "main" {
			file.addsTo = l.ImportPath
		}
		if file.Constraint != "" {
			files = append(files, file)
		}
	}
	return files
}

// usingPgx returns the files that import pgx, or a package that leads to it in the graph or
// through another of the files. To load their other imports could mean a download.
func (g *Graph) usingPgx(files []ignored) (using []Constrained) {
	reaches := map[string]bool{}
	for _, p := range g.Packages {
		if p.ReachesPgx && p.ID == p.Path {
			reaches[p.Path] = true
		}
	}
	for before := -1; before < len(using); {
		before = len(using)
		files = slices.DeleteFunc(files, func(file ignored) bool {
			uses := slices.ContainsFunc(file.imports, func(path string) bool { return reaches[path] || analyzers.IsPgx(path) })
			if uses {
				using, reaches[file.addsTo] = append(using, file.Constrained), true
			}
			return uses
		})
	}
	return using
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }
