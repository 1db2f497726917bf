package migration

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// isNumbered also takes Flyway's V1__ and R__.
func isNumbered(name string) bool {
	name = strings.TrimLeft(name, "VvBU")
	return name != "" && isDigit(name[0]) || strings.HasPrefix(name, "R__")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// seriesOf returns the directory of the migrations that a file is one of, or "". Each may have a directory of its own.
func seriesOf(path string) (dir string) {
	name := path
	if !isNumbered(filepath.Base(name)) {
		name = filepath.Dir(name)
	}
	for range 2 {
		if isNumbered(filepath.Base(name)) && (name == path || !isModule(name)) {
			name, dir = filepath.Dir(name), filepath.Dir(name)
		}
	}
	return dir
}

// unorderedIn returns the files that have no number and share a numbered directory, so that only that gives their order.
func unorderedIn(paths []string) map[string]bool {
	byDir := map[string][]string{}
	for _, path := range paths {
		if dir := filepath.Dir(path); !isNumbered(filepath.Base(path)) && isNumbered(filepath.Base(dir)) {
			byDir[dir] = append(byDir[dir], path)
		}
	}
	unordered := map[string]bool{}
	for _, files := range byDir {
		for _, path := range files {
			unordered[path] = len(files) > 1
		}
	}
	return unordered
}

// compareVersions orders runs of digits as numbers. Flyway's V1__ comes before V1_1__, and its R__ after all.
func compareVersions(a, b string) int {
	if order := cmp.Compare(repeatable(a), repeatable(b)); order != 0 {
		return order
	}
	for a != "" && b != "" {
		x, y := leadingPart(a), leadingPart(b)
		a, b = a[len(x):], b[len(y):]
		if isDigit(x[0]) && isDigit(y[0]) {
			x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
			if len(x) != len(y) {
				return len(x) - len(y)
			}
		} else if endsA, endsB := strings.HasPrefix(x, "__"), strings.HasPrefix(y, "__"); endsA && !endsB {
			return -1
		} else if endsB && !endsA {
			return 1
		}
		if x != y {
			return strings.Compare(x, y)
		}
	}
	return len(a) - len(b)
}

func repeatable(path string) int { return strings.Count(path, string(filepath.Separator)+"R__") }

// leadingPart returns the digits that s starts with, or else all before its first.
func leadingPart(s string) string {
	end := 1
	for end < len(s) && isDigit(s[end]) == isDigit(s[0]) {
		end++
	}
	return s[:end]
}

var flywayUndo = regexp.MustCompile(`^U[\d._]+__`)

// withoutDown drops the files that undo a migration.
func withoutDown(paths []string) []string {
	all := make(map[string]bool, len(paths))
	for _, path := range paths {
		all[strings.ToLower(path)] = true
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return flywayUndo.MatchString(filepath.Base(path)) || isDown(strings.ToLower(path), all)
	})
}

// isDown goes by an extension, as in .down.sql. A word elsewhere in a path tells only if a twin has the opposite one, or none.
func isDown(path string, all map[string]bool) bool {
	for _, word := range []string{"down", "undo", "rollback", "revert", "verify"} {
		for end := len(path); strings.Contains(path[:end], word); {
			end = strings.LastIndex(path[:end], word)
			before, after := path[:end], path[end+len(word):]
			if word != "verify" && strings.HasSuffix(before, ".") && after == filepath.Ext(path) ||
				all[before+"up"+after] || all[before+"do"+after] || all[before+"deploy"+after] || all[strings.TrimRight(before, `_-./\`)+after] {
				return true
			}
		}
	}
	return false
}
