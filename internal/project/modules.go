package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A Module is a Go module, or its part below the directory where a search began.
type Module struct {
	Dir  string // where that part begins
	Root string // the directory of go.mod
	Err  error  // why Dir, which is in no module but may hold some, cannot be read
}

// Manifest returns the path of the module's go.mod.
func (m Module) Manifest() string { return filepath.Join(m.Root, "go.mod") }

// Manifests returns the files that the go command may bring up to date as it loads the module.
func (m Module) Manifests() []string {
	paths := []string{m.Manifest(), filepath.Join(m.Root, "go.sum")}
	if work := workspace(m.Dir); work != "" {
		paths = append(paths, work+".sum")
	}
	return paths
}

// manifest is empty if there is no go.mod, or it cannot be read.
func (m Module) manifest() *modfile.File {
	if m.Root != "" {
		content, _ := os.ReadFile(m.Manifest())
		if file, err := modfile.ParseLax(m.Manifest(), content, nil); err == nil {
			return file
		}
	}
	return &modfile.File{}
}

// Compare orders modules by path.
func (m Module) Compare(other Module) int { return strings.Compare(m.Dir, other.Dir) }

// Owner returns the module of a file, if it has one of the user's.
func Owner(file string) (m Module, ok bool) {
	root := Nearest(filepath.Dir(file), "go.mod")
	return Module{Dir: root, Root: root}, root != "" && !isDownloaded(filepath.Base(root))
}

// Modules returns the modules that have Go files at or below dir, sorted by path.
func Modules(dir string) []Module {
	s := search{found: map[Module]bool{}}
	s.members, _ = Members(dir) // loading says what is wrong with go.work
	enclosing := Module{Dir: dir, Root: Nearest(dir, "go.mod")}
	ignored := enclosing.ignores()
	if ignored.cover(dir) { // the user asks for it
		ignored = ignores{}
	}
	s.visit(dir, enclosing, ignored)
	return slices.SortedFunc(maps.Keys(s.found), Module.Compare)
}

// A search follows no symbolic link to a directory, as the go command's does not.
type search struct {
	members []string // of the workspace, which no go.mod can hide
	found   map[Module]bool
}

func (s search) visit(dir string, owner Module, ignored ignores) {
	if ignored.cover(dir) && !slices.ContainsFunc(s.members, func(member string) bool { return Within(dir, member) }) {
		return
	}
	entries, err := os.ReadDir(dir)
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "go.mod" && !entry.IsDir() }) {
		owner = Module{Dir: dir, Root: dir}
		ignored = owner.ignores()
	}
	hasCode := err != nil // within a module, the go command judges what cannot be read
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' || name[0] == '_':
		case !entry.IsDir():
			hasCode = hasCode || strings.HasSuffix(name, ".go")
		case !IsForeign(name):
			s.visit(filepath.Join(dir, name), owner, ignored)
		}
	}
	switch {
	case hasCode && owner.Root != "":
		s.found[owner] = true
	case err != nil:
		s.found[Module{Dir: dir, Root: dir, Err: err}] = true
	}
}

// IsForeign recognises a directory of fixtures or dependencies.
func IsForeign(name string) bool {
	return name == "testdata" || name == "vendor" || name == "node_modules" || isDownloaded(name)
}

// isDownloaded recognises the directory of a module in a module cache, which CI jobs often keep in the checkout.
func isDownloaded(name string) bool { return strings.Contains(name, "@v") }
