// Package migration finds the files that build a project's schemas, and puts them in order.
package migration

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/pgxlint/pgxlint/internal/project"
)

const (
	maxFileSize = 64 << 20
	// outsideDepth is how far below the repository's root a schema is looked for, outside the module.
	outsideDepth = 5
)

// A Tree is the SQL files in and around a module. It reads each once, so that what is hashed is what is used.
// It is safe for concurrent use.
type Tree struct {
	root    string
	version project.Overlay
	found   func() []string

	files sync.Map // by path, a func that returns the File
	dirs  sync.Map // those that were listed
}

// A File is one as it was read.
type File struct {
	Content []byte
	Sum     [sha256.Size]byte
	Err     error
}

// NewTree returns the tree of the module in a directory, in some version of the files. It reads nothing yet.
func NewTree(root string, version project.Overlay) *Tree {
	t := &Tree{root: root, version: version}
	t.found = sync.OnceValue(func() []string {
		paths := t.search(root, -1)
		if repository := project.Nearest(root, ".git"); repository != "" && repository != root && !isModule(repository) {
			paths = append(paths, t.search(repository, outsideDepth)...)
		}
		return paths
	})
	return t
}

func isModule(dir string) bool { return project.Nearest(dir, "go.mod") == dir }

// IsInput reports whether a file of that name is one that a search for schemas finds.
func IsInput(name string) bool { return isSQL(name) || isSqlcSettings(name) }

// search returns the SQL files and sqlc's settings below a directory, outside other modules and hidden or foreign directories.
func (t *Tree) search(dir string, depth int) []string {
	entries, _ := t.list(dir) // that there is no file is the answer
	return t.searchEntries(dir, entries, depth)
}

func (t *Tree) searchEntries(dir string, entries []fs.DirEntry, depth int) (paths []string) {
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !entry.IsDir():
			if IsInput(name) {
				paths = append(paths, filepath.Join(dir, name))
			}
		case depth != 0 && name[0] != '.' && !project.IsForeign(name):
			below := filepath.Join(dir, name)
			if entries, err := t.list(below); err != nil { // it may be one of a series; reading this gives the cause
				paths = append(paths, filepath.Join(below, "*.sql"))
			} else if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" }) {
				paths = append(paths, t.searchEntries(below, entries, depth-1)...)
			}
		}
	}
	return paths
}

func (t *Tree) list(dir string) ([]fs.DirEntry, error) {
	t.dirs.Store(dir, true)
	return t.version.ReadDir(dir)
}

func isSQL(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".tmpl"), ".tpl")
	return slices.Contains([]string{".sql", ".psql", ".pgsql", ".ddl"}, filepath.Ext(name))
}

// named returns the SQL files that a path or a pattern names, in order.
func (t *Tree) named(pattern string) (paths []string) {
	t.dirs.Store(filepath.Dir(pattern), true)
	matches := t.version.Glob(pattern)
	if t.version.Has(pattern) {
		matches = []string{pattern}
	}
	for _, match := range matches {
		if info, err := t.version.Stat(match); err == nil && info.IsDir() {
			paths = append(paths, slices.DeleteFunc(t.search(match, -1), func(path string) bool { return !isSQL(path) })...)
		} else {
			paths = append(paths, match)
		}
	}
	slices.SortFunc(paths, compareVersions)
	return paths
}

// Read returns the file at a path.
func (t *Tree) Read(path string) File {
	read, _ := t.files.LoadOrStore(path, sync.OnceValue(func() (file File) {
		switch info, err := t.version.Stat(path); {
		case err != nil:
			file.Err = errors.Unwrap(err)
		case !info.Mode().IsRegular():
			file.Err = errors.New("it is no regular file")
		case info.Size() > maxFileSize:
			file.Err = fmt.Errorf("it is larger than %d MB", maxFileSize>>20)
		default:
			file.Content, err = t.version.ReadFile(path)
			file.Err = errors.Unwrap(err)
		}
		file.Sum = sha256.Sum256(file.Content)
		return file
	}))
	return read.(func() File)()
}

// Digest changes whenever [Tree.Sources] would give another answer.
func (t *Tree) Digest(selection Selection) string {
	var paths []string
	for _, group := range t.groups(selection) {
		paths = append(append(paths, group.paths...), group.settings)
	}
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for chunk := range slices.Chunk(paths, 64) {
		reading.Go(func() error {
			for _, path := range chunk {
				t.Read(path)
			}
			return nil
		})
	}
	_ = reading.Wait()
	sum := sha256.New()
	for _, path := range paths {
		file := t.Read(path)
		fmt.Fprintf(sum, "%s%s%t", project.Relative(t.root, path), file.Sum[:], file.Err == nil)
	}
	return string(sum.Sum(nil))
}

// Paths returns the files and the directories that have been read so far.
func (t *Tree) Paths() (paths []string) {
	for _, read := range []*sync.Map{&t.dirs, &t.files} {
		for path := range read.Range {
			paths = append(paths, path.(string))
		}
	}
	return paths
}
