package migration

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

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
	engine    string // that settings give them
}

// postgres is sqlc's name for the engine.
const postgres = "postgresql"

func (t *Tree) groups(selection Selection) []group {
	switch {
	case selection.Off:
		return nil
	case len(selection.Paths) > 0:
		named := t.groupOf(selection.Paths)
		named.engine = postgres
		return []group{named}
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
	return append(groups, byDirectory(slices.DeleteFunc(withoutDown(t.found()), func(path string) bool { return claimed[path] || !isSQL(path) }))...)
}

func (t *Tree) groupOf(patterns []string) group {
	g := group{name: patterns[0]}
	for _, pattern := range patterns {
		g.paths = append(g.paths, t.named(pattern)...)
	}
	g.paths = withoutDown(g.paths)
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
