// Package project locates the tree of code that a run belongs to, and the modules in it.
package project

import (
	"cmp"
	"path/filepath"
	"slices"
)

// Root returns the nearest directory at or above dir that holds a go.work file,
// else the nearest with a go.mod file, else dir.
func Root(dir string) string {
	return cmp.Or(Nearest(dir, "go.work"), Nearest(dir, "go.mod"), dir)
}

// Nearest returns the nearest directory at or above dir that holds something of that name, or "".
func Nearest(dir, name string) string { return Overlay(nil).Nearest(dir, name) }

// Upward returns dir and the directories above it, nearest first.
func Upward(dir string) []string {
	var all []string
	for ; !slices.Contains(all, dir); dir = filepath.Dir(dir) {
		all = append(all, dir)
	}
	return all
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Absolute returns the path that is meant by path in dir.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Relative returns path as seen from dir, with slashes. On another volume it stays absolute.
func Relative(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
