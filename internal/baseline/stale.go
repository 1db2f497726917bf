package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/atomicfile"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A Scope is what a run could have found.
type Scope struct {
	Files   []string // that it checked
	Trees   []string // the directories in and below which it looked for packages
	Reports func(file, rule string) bool
}

// Stale are the entries of a baseline whose findings are gone.
type Stale struct {
	*Accepted

	Count int
	gone  Baseline
}

// Stale returns the entries within a scope that no finding has used up.
func (m *Matcher) Stale(scope Scope) Stale {
	stale := Stale{Accepted: m.accepted, gone: Baseline{}}
	dirs := scope.dirs()
	for entry, count := range m.accepted.entries {
		if left := count - m.seen[entry]; left > 0 {
			if file := scope.find(origin{dir: m.accepted.root}.locate(entry.File), dirs); file != "" && scope.Reports(file, entry.Rule) {
				stale.gone[entry], stale.Count = left, stale.Count+left
			}
		}
	}
	return stale
}

// dirs returns the scope's files by their directory, with symbolic links followed.
func (s Scope) dirs() map[string][]string {
	spelled, resolved := map[string][]string{}, map[string][]string{}
	for _, file := range s.Files {
		spelled[filepath.Dir(file)] = append(spelled[filepath.Dir(file)], file)
	}
	for dir, files := range spelled {
		dir = project.Resolve(dir)
		resolved[dir] = append(resolved[dir], files...)
	}
	return resolved
}

// find returns a file as the run spells it, if that checked it or would have, had it not been deleted. Otherwise it returns "".
func (s Scope) find(path string, dirs map[string][]string) string {
	_, err := os.Lstat(path)
	deleted := errors.Is(err, fs.ErrNotExist)
	if files := dirs[filepath.Dir(path)]; len(files) > 0 {
		if file := filepath.Join(filepath.Dir(files[0]), filepath.Base(path)); deleted || slices.Contains(files, file) {
			return file
		}
	}
	for _, tree := range s.Trees {
		if deleted && project.Within(project.Resolve(tree), path) {
			return filepath.Join(tree, project.Relative(project.Resolve(tree), path))
		}
	}
	return ""
}

var lineWithEnding = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n|$)`)

// Prune takes their lines out of the file, and leaves every other byte.
func (s Stale) Prune() error {
	if info, err := os.Stat(s.Path); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is no regular file, so it cannot be pruned", s.Path)
	}
	if now, err := os.ReadFile(s.Path); err != nil || string(now) != s.text {
		return fmt.Errorf("%s changed during the run, and was left as it is; run again", s.Path)
	}
	gone := maps.Clone(s.gone)
	kept := lineWithEnding.ReplaceAllStringFunc(s.text, func(line string) string {
		entry, ok := parseEntry(strings.TrimSpace(line))
		if entry.File = s.located[entry.File]; !ok || gone[entry] == 0 {
			return line
		}
		gone[entry]--
		return ""
	})
	return atomicfile.Write(s.Path, []byte(kept))
}
