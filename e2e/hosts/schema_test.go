package hosts_test

import (
	"os"
	"path/filepath"
	"slices"
)

const (
	queryPackage = "./notes"
	queryFile    = "notes/notes.go"
	newMigration = "migrations/2_change.sql"
)

// migrations are the texts of a new file in turn, each with the lines of the sqlschema findings that follow.
var migrations = []struct {
	name, text string
	lines      []int
}{
	{"absent", "", []int{18}},
	{"added", "ALTER TABLE notes RENAME body TO content;\n", []int{12, 18}},
	{"edited", "ALTER TABLE notes ADD content text;\n", []int{18}},
}

func (m *module) addSchema() { m.check(os.CopyFS(m.dir, os.DirFS("testdata/schema"))) }

// eachMigration writes each text of the new migration, and checks that the command replays it.
func (m *module) eachMigration(use func(name, text string, want []finding)) {
	m.t.Helper()
	for _, v := range migrations {
		if v.text != "" {
			m.write(newMigration, v.text)
		}
		want := m.lint(queryPackage)
		if !slices.EqualFunc(want, v.lines, func(f finding, line int) bool { return f.Rule == "sqlschema" && f.Line == line }) {
			m.t.Fatalf("with the migration %s, the command gives %v; want sqlschema on lines %v", v.name, want, v.lines)
		}
		use(v.name, v.text, want)
	}
	m.check(os.Remove(filepath.Join(m.dir, newMigration)))
}

// followsMigrations runs a host cold, and then with a cache that a change must not outlive.
func (m *module) followsMigrations(host string, run func() []finding) {
	m.t.Helper()
	m.eachMigration(func(name, _ string, want []finding) { m.expect(host+", with the migration "+name+",", run(), want) })
}

func (m *module) editorFollowsMigrations() {
	m.t.Helper()
	var edits []edit
	code := m.read(queryFile)
	m.eachMigration(func(name, text string, _ []finding) {
		want := m.withSteps(queryPackage)
		if text == "" {
			edits = append(edits, edit{Name: name, Want: want})
			return
		}
		// gopls has findings for the second of these texts in its cache.
		edits = append(edits, edit{Name: name + ", and a comment", Save: map[string]string{newMigration: text}, Buffer: code + "\n// Typed.\n", Want: want},
			edit{Name: name, Buffer: code, Want: want})
	})
	m.edit(queryFile, edits...)
}
