package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Module is a Go module, or its part below the directory where a search began.
type Module struct {
	Dir  string // where that part begins
	Root string // the directory of go.mod
	Err  error  // why Dir, which is in no module but may hold some, cannot be read
}

// Manifest returns the path of the module's go.mod.
func (m Module) Manifest() string { return filepath.Join(m.Root, "go.mod") }

// Compare orders modules by path.
func (m Module) Compare(other Module) int { return strings.Compare(m.Dir, other.Dir) }

// Owner returns the module of a file, if it has one of the user's.
func Owner(file string) (m Module, ok bool) {
	root := Nearest(filepath.Dir(file), "go.mod")
	return Module{Dir: root, Root: root}, root != "" && !isDownloaded(filepath.Base(root))
}

// Modules returns the modules that have Go files at or below dir, sorted by path.
func Modules(dir string) []Module {
	found := map[Module]bool{}
	search(dir, Module{Dir: dir, Root: Nearest(dir, "go.mod")}, found)
	return slices.SortedFunc(maps.Keys(found), Module.Compare)
}

// search follows no symbolic link to a directory, as the go command's does not.
func search(dir string, owner Module, found map[Module]bool) {
	entries, err := os.ReadDir(dir)
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "go.mod" && !entry.IsDir() }) {
		owner = Module{Dir: dir, Root: dir}
	}
	hasCode := err != nil // within a module, the go command judges what cannot be read
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' || name[0] == '_':
		case !entry.IsDir():
			hasCode = hasCode || strings.HasSuffix(name, ".go")
		case !isForeign(name):
			search(filepath.Join(dir, name), owner, found)
		}
	}
	switch {
	case hasCode && owner.Root != "":
		found[owner] = true
	case err != nil:
		found[Module{Dir: dir, Root: dir, Err: err}] = true
	}
}

// isForeign recognises a directory of fixtures or dependencies.
func isForeign(name string) bool {
	return name == "testdata" || name == "vendor" || name == "node_modules" || isDownloaded(name)
}

// isDownloaded recognises the directory of a module in a module cache, which CI jobs often keep in the checkout.
func isDownloaded(name string) bool { return strings.Contains(name, "@v") }
