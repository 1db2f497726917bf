package project

import "path/filepath"

// Resolve follows the symbolic links in a path, whose end need not exist.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return ResolveDir(path)
}

// ResolveDir keeps the file's own name, as the go command does for a Go file that is a link.
func ResolveDir(path string) string {
	dir, name := filepath.Split(path)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return filepath.Join(resolved, name)
	}
	return filepath.Clean(path)
}
