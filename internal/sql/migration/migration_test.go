package migration_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/pgxlint/pgxlint/internal/sql/migration"
	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
)

type files map[string]string

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) writeTo(t *testing.T, root string) string {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(root, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return root
}

// found spells each source with its relations, of which an open one has a ?, and with what it could not replay.
func found(t *testing.T, root string, named ...string) string {
	t.Helper()
	var selection migration.Selection
	for _, name := range named {
		selection.Paths = append(selection.Paths, filepath.Join(root, name))
	}
	sources, err := migration.NewTree(root, nil).Sources(selection)
	check(t, err)
	var all []string
	for _, source := range sources {
		name, _ := filepath.Rel(root, source.Name)
		all = append(all, filepath.ToSlash(name)+": "+spell(source))
	}
	return strings.Join(all, "; ")
}

func spell(source migration.Source) string {
	if source.Refusal != "" {
		return source.Refusal
	}
	s, skips := replay.Run(source.Scripts)
	var parts []string
	for r := range s.All() {
		var names []string
		for _, c := range r.Columns {
			names = append(names, c.Name)
		}
		if r.Open {
			names = []string{"?"}
		}
		parts = append(parts, r.Name+"("+strings.Join(names, " ")+")")
	}
	slices.Sort(parts)
	for _, skip := range skips {
		parts = append(parts, fmt.Sprintf("%s:%d: %s", filepath.Base(skip.At.File), skip.At.Line, skip.Cause))
	}
	return strings.Join(parts, " ")
}

// Only create, rename and add, in that order and with no undo, give t(b c).
const (
	create = "CREATE TABLE t (a int);\n"
	rename = "ALTER TABLE t RENAME a TO b;\n"
	add    = "ALTER TABLE t ADD c int;\n"
	undo   = "DROP TABLE t;\n"
)

func sections(up, down string) files {
	return files{"db/1_a.sql": up + create + down + undo, "db/2_b.sql": up + rename + down + undo, "db/10_c.sql": up + add + down + undo}
}

func TestTools(t *testing.T) {
	for name, tree := range map[string]files{
		"golang-migrate":   {"db/1_a.up.sql": create, "db/1_a.down.sql": undo, "db/02_b.up.sql": rename, "db/10_c.up.sql": add, "db/11_d.down.sql": undo},
		"goose":            sections("-- +goose Up\n-- +goose StatementBegin\n", "-- +goose StatementEnd\n--+goose down\n"),
		"sql-migrate":      sections("-- +migrate Up notransaction\n", "-- +migrate Down\n"),
		"dbmate":           sections("-- migrate:up transaction:false\n", "-- migrate:down\n"),
		"tern":             sections("{{ template \"shared.sql\" . }}\n", "---- create above / drop below ----\n"),
		"headings":         sections("-- Up Migration\n", "-- DOWN\n"),
		"Flyway":           {"db/V1__a.sql": create, "db/V1_1__b.sql": rename, "db/U1_1__b.sql": undo, "db/R__c.sql": add},
		"Atlas":            {"db/20240101_a.sql": create, "db/20240102_b.sql": "-- atlas:txmode none\n" + rename, "db/20250101.sql": add, "db/atlas.sum": undo},
		"a directory each": {"db/1_a/up.sql": create, "db/1_a/down.sql": undo, "db/2_b/migration.sql": rename, "db/10_c/up.sql": add},
		"twins":            {"db/1_up.sql": create, "db/2_undo_a.sql": rename, "db/2_undo_a_rollback.sql": undo, "db/3_markdown.sql": add, "db/1_down.sql": undo},
		"upper case":       {"db/1_A.UP.SQL": create, "db/2_B.UP.SQL": rename, "db/3_C.Up.Sql": add, "db/4_D.DOWN.SQL": undo},
		"sqlc 2":           {"sqlc.yaml": "sql:\n- engine: postgresql\n  schema: [db, more.sql]", "db/1.sql": create, "db/2.sql": rename, "db/2.down.sql": undo, "more.sql": add},
		"sqlc 1":           {"x/sqlc.json": `{"packages": [{"schema": "../db"}, {"schema": "../db/"}]}`, "db/1.sql": create, "db/2.sql": rename + add},
		"broken sqlc":      {"sqlc.yaml": "sql: [", "db/1.sql": create + rename + add},
		"not its own": {
			"db/1.sql": create + rename + add, "db/2_seed.sql": "INSERT INTO t VALUES (1)", "testdata/1.sql": create, "vendor/a/1.sql": create,
			".cache/1.sql": create, "tool/go.mod": "", "tool/1.sql": create,
		},
	} {
		if got, want := found(t, tree.writeTo(t, t.TempDir())), "db: t(b c)"; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

const dump = `\restrict abc
SET statement_timeout = 0;
SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.t (a integer NOT NULL);
ALTER TABLE public.t OWNER TO app;
COPY public.t (a) FROM stdin;
it's; DROP TABLE t;
\.
CREATE VIEW public.v AS SELECT t.a FROM public.t;
`

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		tree        files
		named, want string
	}{
		{files{"alter.sql": add, "drop.sql": undo, "create.sql": create}, "", "*.sql: t(a c)"},
		{files{"dump.sql": dump}, "", "*.sql: t(a) v(a)"},
		{files{"a/1.sql": create, "a/schema.sql": create + add, "b/1.sql": "CREATE TABLE u ()"}, "", "a: t(a); a/*.sql: t(a c); b: u()"},
		{files{"db/v1/create.sql": create, "db/v1/drop.sql": undo}, "", "db: t(a)"},
		{files{"up/1.sql": create, "down/1.sql": "ALTER TABLE t DROP a"}, "", "up: t(a)"},
		{files{"deploy/a.sql": create, "revert/a.sql": undo, "verify/a.sql": "SELECT count(*) FROM t"}, "", "deploy/*.sql: t(a)"},
		{files{"sqlite/1.sql": create, "pg/1.sql": create}, "", "pg: t(a); sqlite: it is for another database"},
		{files{"sqlc.yml": "sql: [{engine: mysql, schema: db}]", "db/1.sql": create}, "", "db: it is for another database"},
		{files{"a.sql": create, "b.sql": "CREATE TABLE t (b int AUTO_INCREMENT)"}, "", "*.sql: t(a) b.sql:1: it is written for MySQL"},
		{files{"oracle/1.sql": create, "b/1.sql": create}, "oracle", "oracle: t(a)"},
		{files{"z.txt": create, "a/2.sql": rename, "a/10.sql": add}, "z.txt a/*.sql", "z.txt: t(b c)"},
	} {
		c.tree["go.mod"] = ""
		if got := found(t, c.tree.writeTo(t, t.TempDir()), strings.Fields(c.named)...); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestModuleInARepository(t *testing.T) {
	repository := files{
		".git/HEAD": "", "db/1.sql": create, "other/go.mod": "", "other/1.sql": create,
		"2024_app/go.mod": "", "2024_app/create.sql": create, "2024_app/drop.sql": undo,
	}.writeTo(t, t.TempDir())
	if got, want := found(t, filepath.Join(repository, "2024_app")), "*.sql: t(a); ../db: t(a)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// TestOddFiles has the second of two migrations add a column. None may leave t(a), which would make its use a finding.
func TestOddFiles(t *testing.T) {
	const goose, clean = "-- +goose Up\n-- café\n" + add + "-- +goose Down\n" + undo, "t(a c)"
	encoded := func(text string, err error) string {
		check(t, err)
		return text
	}
	for _, c := range []struct{ text, want string }{
		{strings.ReplaceAll(goose, "\n", "\r\n"), clean},
		{strings.ReplaceAll(goose, "\n", "\r"), clean},
		{"\uFEFF" + add, clean},
		{encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(goose)), clean},
		{encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(goose)), clean},
		{encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(goose)), "2.sql: it has NUL bytes; save it as UTF-8"},
		{encoded(charmap.Windows1252.NewEncoder().String("ALTER TABLE t ADD c text DEFAULT 'café'")), clean},
		{"\\set ON_ERROR_STOP on\n\\echo it's\n" + add, clean},
		{"SELECT 'CREATE DATABASE shop'\\gexec\n" + add, clean},
		{"\\if :fresh\n" + undo + "\\endif\n" + add, clean},
		{"ALTER TABLE :schema.t ADD c int DEFAULT :'n'", clean},
		{"ALTER TABLE {{ .Schema }}.t ADD c int; ALTER TABLE ${schema}.t OWNER TO ${owner}", clean},
		{"{{ if .Old }}\nALTER TABLE t DROP a;\n{{ end }}", "t(?)"},
		{"ALTER TABLE t ADD {{ .Columns }}", "t(?) 2.sql:1: the parts of it that are not known leave its form open"},
		{"-- + markdown\nALTER TABLE t OWNER TO app,\n-- down\nADD c int", clean},
		{"ALTER TABLE t ADD c int\nGO\n", `t(?) 2.sql:1: syntax error at "GO"`},
		{"ALTER\u00a0TABLE t ADD c int", `t(?) 2.sql:1: syntax error at "ALTER\u00a0TABLE"`},
		{"ALTER TABLE `t` ADD c int", "2.sql: it is written for MySQL"},
	} {
		if got := found(t, files{"db/1.sql": create, "db/2.sql": c.text}.writeTo(t, t.TempDir())); got != "db: "+c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	root := files{"a/1.sql": create, "b/create.sql": create, "c/1.sql": create, "c/2.sql": "", "d/1.sql": create}.writeTo(t, t.TempDir())
	for link, target := range map[string]string{"a/2.sql": "2.sql", "b/more.sql": ".", "d/loop": "..", "d/2.sql": "../c/2.sql"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	check(t, os.Remove(filepath.Join(root, "c/2.sql")))
	check(t, os.WriteFile(filepath.Join(root, "c/3.sql"), nil, 0o600))
	check(t, os.Truncate(filepath.Join(root, "c/3.sql"), 65<<20))
	want := "a: 2.sql: too many levels of symbolic links; b/*.sql: more.sql: it is no regular file; c: 3.sql: it is larger than 64 MB; d: 2.sql: no such file or directory"
	if got := found(t, root); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDigest(t *testing.T) {
	root := files{"db/1.up.sql": create}.writeTo(t, t.TempDir())
	last := migration.NewTree(root, nil).Digest(migration.Selection{})
	for _, c := range []struct {
		change  files
		matters bool
	}{
		{files{"db/1.up.sql": strings.ToLower(create)}, true},
		{files{"db/2.up.sql": ""}, true},
		{files{"sqlc.yaml": "sql: [{schema: db}]"}, true},
		{files{"sqlc.yaml": "sql: [{schema: db, engine: mysql}]"}, true},
		{files{"db/1.down.sql": undo, "README.md": create, "testdata/1.sql": create}, false},
	} {
		digest := migration.NewTree(c.change.writeTo(t, root), nil).Digest(migration.Selection{})
		if (digest != last) != c.matters {
			t.Errorf("%v: changed = %t", c.change, !c.matters)
		}
		last = digest
	}
}

func TestGoStrings(t *testing.T) {
	var scripts []replay.Script
	for _, text := range []string{
		"Alter Table t Add c int", "CREATE TABLE IF NOT EXISTS %s.t (a int)", "create table %s (a int)", "CREATE TABLE u (a integer PRIMARY KEY AUTOINCREMENT)",
		"create table: %w", "cannot create table %s (%v)", "could not alter table t", "SELECT created FROM t",
	} {
		if migration.IsScript(text) {
			scripts = append(scripts, migration.InString(schema.Place{File: "db.go", Line: 7}, text))
		}
	}
	if got, want := spell(migration.FromGo("db", scripts)), "t(a c) db.go:7: it is written for SQLite"; got != want || len(scripts) != 4 {
		t.Errorf("got %q from %d strings, want %q from 4", got, len(scripts), want)
	}
}

func TestUnlistedDirectory(t *testing.T) {
	root := files{"db/1_a/up.sql": create}.writeTo(t, t.TempDir())
	check(t, os.Mkdir(filepath.Join(root, "db/2_b"), 0))
	if _, err := os.ReadDir(filepath.Join(root, "db/2_b")); err == nil {
		t.Skip("this user can list any directory")
	}
	if got, want := found(t, root), "db: *.sql: permission denied"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
