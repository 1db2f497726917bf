package baseline

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/project"
)

// rootOf returns where the paths in a baseline start, for a run in dir: at the file's own
// directory. Outside the repository, that would tie the file to one checkout, so they start at its top.
func rootOf(path, dir string) string {
	dir = project.Resolve(dir)
	top := project.Nearest(dir, ".git")
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe lies nowhere
		return cmp.Or(top, dir)
	}
	if !filepath.IsAbs(path) {
		path = dir + string(filepath.Separator) + path // Join would take "link/.." for "."
	}
	own := filepath.Dir(project.Resolve(path))
	inRepository := slices.ContainsFunc(project.Upward(dir), func(at string) bool { // of a submodule too
		return project.Nearest(at, ".git") == at && project.Within(at, own)
	})
	if top == "" || inRepository {
		return own
	}
	return top
}

// An origin says how to read the paths of a baseline.
type origin struct {
	dir    string // where they start
	prefix string // what they have too much; it ends in a slash
}

func (o origin) locate(file string) string {
	return project.Absolute(o.dir, filepath.FromSlash(strings.TrimPrefix(file, o.prefix)))
}

// found counts the entries whose file exists.
func (o origin) found(b Baseline) (n int) {
	for entry := range b {
		if _, err := os.Stat(o.locate(entry.File)); err == nil {
			n++
		}
	}
	return n
}
