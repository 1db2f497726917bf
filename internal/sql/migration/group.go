package migration

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Selection says where a schema is. The zero value has it looked for.
type Selection struct {
	Off   bool
	Paths []string // absolute: files, directories and patterns, which together make one schema
}

// A group is the files of one schema.
type group struct {
	name      string
	paths     []string
	unordered bool
	settings  string // sqlc's, if that names the files
	engine    string // that it gives them
}

func (t *Tree) groups(selection Selection) []group {
	switch {
	case selection.Off:
		return nil
	case len(selection.Paths) > 0:
		return []group{t.groupOf(selection.Paths)}
	}
	var groups []group
	claimed := map[string]bool{}
	for _, path := range t.found() {
		if isSqlcSettings(filepath.Base(path)) {
			for _, g := range t.sqlcGroups(path) {
				if len(g.paths) > 0 && !slices.ContainsFunc(groups, func(other group) bool { return slices.Equal(other.paths, g.paths) }) {
					groups = append(groups, g)
				}
				for _, path := range g.paths {
					claimed[path] = true
				}
			}
		}
	}
	return append(groups, byDirectory(slices.DeleteFunc(slices.Clone(t.found()), func(path string) bool { return claimed[path] || !isSQL(path) }))...)
}

func (t *Tree) groupOf(patterns []string) group {
	g := group{name: patterns[0]}
	for _, pattern := range patterns {
		g.paths = append(g.paths, t.named(pattern)...)
	}
	g.unordered = len(g.paths) > len(patterns) && !slices.ContainsFunc(g.paths, func(path string) bool { return seriesOf(path) != "" })
	return g
}

// byDirectory makes a group of a directory's numbered files, and another of its others.
func byDirectory(paths []string) (groups []group) {
	byName := map[string]*group{}
	for _, path := range paths {
		g := group{name: seriesOf(path)}
		if g.unordered = g.name == ""; g.unordered {
			g.name = filepath.Join(filepath.Dir(path), "*"+filepath.Ext(path))
		}
		byName[g.name] = cmp.Or(byName[g.name], &g)
		byName[g.name].paths = append(byName[g.name].paths, path)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		slices.SortFunc(byName[name].paths, compareVersions)
		groups = append(groups, *byName[name])
	}
	return groups
}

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
		if isNumbered(filepath.Base(name)) && (dir == "" || !isModule(name)) {
			name, dir = filepath.Dir(name), filepath.Dir(name)
		}
	}
	return dir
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

var (
	downFile = regexp.MustCompile(`(?i)\.(down|undo|rollback)\.\w+$|[/\\]U[\d._]+__[^/\\]*$`)
	downWord = regexp.MustCompile(`(?i)(^|[^a-z])(down|undo|rollback|revert|verify)([^a-z])`)
)

// withoutDown drops the files that undo a migration. A word in a name tells that only if a twin has the opposite one.
func withoutDown(paths []string) []string {
	all := map[string]bool{}
	for _, path := range paths {
		all[strings.ToLower(path)] = true
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return downFile.MatchString(path) || slices.ContainsFunc([]string{"${1}up$3", "${1}do$3", "${1}deploy$3", "$3"}, func(opposite string) bool {
			twin := downWord.ReplaceAllString(path, opposite)
			return twin != path && all[strings.ToLower(twin)]
		})
	})
}

func isSqlcSettings(name string) bool {
	return name == "sqlc.yaml" || name == "sqlc.yml" || name == "sqlc.json"
}

// sqlcGroups reads either version of sqlc's settings. Without them the files are still found by their directory.
func (t *Tree) sqlcGroups(path string) (groups []group) {
	type entry struct {
		Schema yaml.Node
		Engine string
	}
	var settings struct{ SQL, Packages []entry }
	if yaml.Unmarshal(t.Read(path).Content, &settings) != nil {
		return nil
	}
	for _, e := range slices.Concat(settings.SQL, settings.Packages) {
		var patterns []string
		for _, node := range append(e.Schema.Content, &e.Schema) {
			if node.Value != "" {
				patterns = append(patterns, filepath.Join(filepath.Dir(path), node.Value))
			}
		}
		if patterns != nil {
			g := t.groupOf(patterns)
			g.settings, g.engine = path, e.Engine
			groups = append(groups, g)
		}
	}
	return groups
}
