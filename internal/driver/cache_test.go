package driver_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/pgxlint/pgxlint/internal/driver"
)

func (p *project) entries() []string {
	entries, err := filepath.Glob(filepath.Join(p.cache, "*"))
	must(p.t, err)
	if len(entries) == 0 {
		p.t.Fatal("the cache is empty")
	}
	return entries
}

func TestAnEditReachesOnlyWhatItCanChange(t *testing.T) {
	p := newProject(t, appFile, app, libFile, harmless)
	p.expect()
	for _, step := range []struct {
		name, lib string
		analysed  []string
	}{
		{"nothing", harmless, nil},
		{"a body", "package lib\n\n// Do prints.\nfunc Do() {\n\tprint(2)\n}\n", []string{"lib"}},
		{"a private helper", "package lib\n\nimport \"os\"\n\nfunc Do() { help(nil) }\nfunc help(*os.File) {}\n", []string{"lib"}},
		{"the API", harmless + "func More() {}\n", []string{"app", "lib"}},
		{"a fact", risky, []string{"app", "lib"}},
		{"a body, with the same fact", risky + "\n", []string{"lib"}},
	} {
		p.Write(libFile, step.lib)
		p.run()
		equal(t, "analysed after changing "+step.name, p.probe.visited, step.analysed)
	}
}

func TestAFactReachesOnlyThoseWhoReadIt(t *testing.T) {
	const deepFile = "deep/deep.go"
	deep := func(called, other string) string {
		return "package deep\n\ntype T struct{}\n\nfunc (T) Called() { " + called + "(1) }\nfunc Other() { " + other + "(1) }\n"
	}
	p := newProject(t, deepFile, deep("print", "print"),
		libFile, "package lib\n\nimport \"example.com/testdata/deep\"\n\nvar Deep deep.T\n",
		appFile, strings.Replace(app, "lib.Do()", "lib.Deep.Called()", 1))
	p.expect()
	for _, step := range []struct {
		name, deep string
		analysed   []string
		findings   int
	}{
		{"a fact that nobody reads", deep("print", "panic"), []string{"deep"}, 1},
		{"one that is read past an import", deep("panic", "panic"), []string{"app", "deep"}, 3},
		{"going back", deep("print", "print"), nil, 0},
		{"going forward again", deep("panic", "panic"), nil, 3},
	} {
		p.Write(deepFile, step.deep)
		equal(t, "findings after "+step.name, len(p.run().Findings), step.findings)
		equal(t, "analysed after "+step.name, p.probe.visited, step.analysed)
	}
}

func TestGoListRunsOnlyWhenItsAnswerMayDiffer(t *testing.T) {
	goCommand, err := exec.LookPath("go")
	must(t, err)
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the spy on the go command is a shell script")
	}
	bin := t.TempDir()
	log := filepath.Join(bin, "log")
	must(t, os.WriteFile(filepath.Join(bin, "go"), []byte("#!/bin/sh\necho $1 >>'"+log+"'\nexec '"+goCommand+"' \"$@\"\n"), 0o700))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	p := newProject(t, appFile, app, libFile, harmless, "go.mod", plainMod)
	for _, step := range []struct {
		name  string
		files []string
		lists bool
	}{
		{"the first run", nil, true},
		{"no change", nil, false},
		{"a body", []string{libFile, risky}, false},
		{"an import", []string{libFile, "package lib\n\nimport _ \"errors\"\n\nfunc Do() {}\n"}, true},
		{"a build constraint", []string{appFile, "//go:build never\n\n" + app}, true},
		{"go.mod", []string{"go.mod", plainMod + "\n"}, true},
		{"a directory with no package", []string{"deep/er/notes.txt", ""}, true},
		{"a module within", []string{"inner/go.mod", nestedMod}, true},
		{"a package of that module", []string{"inner/lib.go", risky}, false},
		{"a package in the empty directory", []string{"deep/er/er.go", "package er\n"}, true},
	} {
		p.write(step.files...)
		must(t, os.WriteFile(log, nil, 0o600))
		p.run()
		calls, err := os.ReadFile(log)
		must(t, err)
		equal(t, "go list ran after "+step.name, bytes.Contains(calls, []byte("list")), step.lists)
	}
}

func TestTargetIsPartOfTheKey(t *testing.T) {
	p := newProject(t, appFile, app, "lib/lib_windows.go", risky, "lib/lib_linux.go", harmless)
	t.Setenv("GOOS", "linux")
	p.expect()
	t.Setenv("GOOS", "windows")
	p.expect(inApp, "lib/lib_windows.go:3:13")
}

func TestDamagedEntriesAreMisses(t *testing.T) {
	for name, damage := range map[string]func(entry, neighbour []byte) []byte{
		"empty":     func(_, _ []byte) []byte { return nil },
		"truncated": func(entry, _ []byte) []byte { return entry[:len(entry)/2] },
		"one bit":   func(entry, _ []byte) []byte { entry[len(entry)/2] ^= 1; return entry },
		"misplaced": func(_, neighbour []byte) []byte { return neighbour },
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, appFile, app, libFile, risky)
			p.expect(inApp, inLib)
			neighbour := []byte("garbage")
			for i, path := range p.entries() { // one at a time, and an edit that needs the others
				entry, err := os.ReadFile(path)
				must(t, err)
				must(t, os.WriteFile(path, damage(bytes.Clone(entry), neighbour), 0o600))
				neighbour = entry
				p.Write(appFile, app+strings.Repeat("\n", i+1))
				p.expect(inApp, inLib)
			}
		})
	}
}

func TestUnwritableCache(t *testing.T) {
	p := newProject(t, appFile, app, libFile, risky)
	p.expect(inApp, inLib)
	for _, path := range p.entries() { // not even root can write a file here now
		must(t, os.Remove(path))
		must(t, os.Mkdir(path, 0o700))
	}
	p.expect(inApp, inLib)
	t.Setenv("PGXLINT_CACHE", filepath.Join(p.Dir, "go.mod", "below a file"))
	p.expect(inApp, inLib)
}

func TestSeveralRunsAtOnce(t *testing.T) {
	p := newProject(t, appFile, app, libFile, risky)
	results, errs := make([]*driver.Result, 4), make([]error, 4)
	var runs sync.WaitGroup
	for i := range results {
		runs.Go(func() { results[i], errs[i] = driver.Run(t.Context(), p.cfg) })
	}
	runs.Wait()
	for i, result := range results {
		must(t, errs[i])
		equal(t, "findings", p.places(result), []string{inApp, inLib})
	}
	p.expect(inApp, inLib)
}

func TestCacheHoldsNoDSN(t *testing.T) {
	p := newProject(t, appFile, app, libFile, risky+"const DSN = \"postgres://ann:hunter2@db/shop\"\n")
	p.expect(inApp, inLib)
	for _, path := range p.entries() {
		entry, err := os.ReadFile(path)
		must(t, err)
		if bytes.Contains(entry, []byte("hunter2")) {
			t.Errorf("%s holds the password", path)
		}
	}
}

func TestAMigrationReachesOnlyTheStatementsThatItChanges(t *testing.T) {
	store := func(table string) string {
		return "package " + table + "\n\nimport \"github.com/jackc/pgx/v5\"\n\nfunc Clear(c *pgx.Conn) error {\n" +
			"\t_, err := c.Exec(nil, \"UPDATE " + table + " SET body = NULL\")\n\treturn err\n}\n"
	}
	p := newProject(t, "notes/store.go", store("notes"), "posts/store.go", store("posts"),
		"db/1_tables.sql", "CREATE TABLE notes (body text); CREATE TABLE posts (id int, body text);")
	p.cfg.Analyzers = append(p.cfg.Analyzers, allRules()...)
	p.expect()

	p.Write("db/2_tags.sql", "CREATE TABLE tags (name text);")
	p.expect()
	equal(t, "analysed after a new table", p.probe.visited, nil)

	p.Write("db/3_drop.sql", "ALTER TABLE posts DROP body;")
	p.expect("posts/store.go:6:42")
	equal(t, "analysed after a dropped column", p.probe.visited, []string{"posts"})

	p.remove("db/3_drop.sql")
	p.expect()
}
