package project

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// InWorkspace reports whether the go command finds a go.work for the module, and that lists it.
// A go.work that cannot be read counts, so that the go command says what is wrong with it.
func (m Module) InWorkspace() bool {
	path := workspace(m.Dir)
	if path == "" {
		return false
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return true
	}
	work, err := modfile.ParseWork(path, content, nil)
	return err != nil || slices.ContainsFunc(work.Use, func(use *modfile.Use) bool { return Absolute(filepath.Dir(path), use.Path) == m.Root })
}

// workspace returns the path of the go.work that the go command uses in dir, or "".
func workspace(dir string) string {
	switch chosen := os.Getenv("GOWORK"); chosen {
	case "off":
	case "", "auto":
		if root := Nearest(dir, "go.work"); root != "" {
			return filepath.Join(root, "go.work")
		}
	default:
		return chosen
	}
	return ""
}
