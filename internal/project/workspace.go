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
	roots, err := Members(m.Dir)
	return err != nil || slices.Contains(roots, m.Root)
}

// Members returns the roots of the modules in the workspace of dir, if it has one.
func Members(dir string) (roots []string, err error) {
	path := workspace(dir)
	if path == "" {
		return nil, nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(path, content, nil)
	if err != nil {
		return nil, err
	}
	for _, use := range work.Use {
		roots = append(roots, Absolute(filepath.Dir(path), use.Path))
	}
	return roots, nil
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
