package project

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// IsLocal reports whether a pattern names directories, and not import paths.
func IsLocal(pattern string) bool {
	return build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern)
}

// NamesFile reports whether a pattern given in dir stands for a Go file, which need not exist.
// An import path may end in .go too.
func NamesFile(dir, pattern string) bool {
	path := Absolute(dir, pattern)
	return strings.HasSuffix(pattern, ".go") && !strings.Contains(pattern, "...") && !isDir(path) && (IsLocal(pattern) || isDir(filepath.Dir(path)))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Trees returns the directories that patterns given in dir take in whole, as "x/..." does. No pattern at all stands for dir.
func Trees(dir string, patterns []string) (trees []string) {
	if len(patterns) == 0 {
		return []string{dir}
	}
	for _, pattern := range patterns {
		if IsLocal(pattern) && filepath.Base(pattern) == "..." {
			trees = append(trees, Absolute(dir, filepath.Dir(pattern)))
		}
	}
	return trees
}

// Missed returns the roots of the modules that a wildcard among the patterns spans,
// but that the go command, run in dir, does not enter.
func Missed(dir string, patterns []string) []string {
	var spanned []string
	entered := map[string]bool{}
	for _, pattern := range patterns {
		prefix, _, wild := strings.Cut(pattern, "...")
		switch {
		case pattern == "all" || pattern == "work":
			spanned = append(spanned, byImportPath(dir, "", entered)...)
		case !wild:
		case IsLocal(pattern):
			spanned = append(spanned, byDirectory(dir, prefix, entered)...)
		default:
			spanned = append(spanned, byImportPath(dir, prefix, entered)...)
		}
	}
	slices.Sort(spanned)
	return slices.DeleteFunc(slices.Compact(spanned), func(root string) bool { return entered[root] })
}

// byDirectory returns the modules that prefix spans. Go enters only the one where its search starts.
func byDirectory(dir, prefix string, entered map[string]bool) (spanned []string) {
	parent, stem := filepath.Split(prefix)
	start := Absolute(dir, parent)
	entered[Nearest(start, "go.mod")] = true
	for _, m := range Modules(start) {
		if m.Err == nil && strings.HasPrefix(Relative(start, m.Dir), stem) {
			spanned = append(spanned, m.Root)
		}
	}
	return spanned
}

// byImportPath returns the modules below dir that prefix spans. Go enters those of the build.
func byImportPath(dir, prefix string, entered map[string]bool) (spanned []string) {
	main := Module{Dir: dir, Root: Nearest(dir, "go.mod")}
	required := main.manifest().Require
	for _, m := range Modules(dir) {
		declared := m.manifest().Module
		if declared == nil || !strings.HasPrefix(declared.Mod.Path+"/", prefix) {
			continue
		}
		spanned = append(spanned, m.Root)
		if m.Root == main.Root || m.InWorkspace() && workspace(m.Dir) == workspace(dir) ||
			prefix != "" && slices.ContainsFunc(required, func(r *modfile.Require) bool { return r.Mod.Path == declared.Mod.Path }) {
			entered[m.Root] = true
		}
	}
	return spanned
}
