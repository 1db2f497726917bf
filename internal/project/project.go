// Package project locates the tree of code that a run belongs to.
package project

import (
	"os"
	"path/filepath"
)

// Root returns the nearest directory at or above dir that holds a go.work file,
// else the nearest with a go.mod file, else dir.
func Root(dir string) string {
	for _, marker := range []string{"go.work", "go.mod"} {
		for at, below := dir, ""; at != below; at, below = filepath.Dir(at), at {
			if _, err := os.Stat(filepath.Join(at, marker)); err == nil {
				return at
			}
		}
	}
	return dir
}

// Relative returns path as seen from dir, with slashes. On another volume it stays absolute.
func Relative(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
