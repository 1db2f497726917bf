//go:build linux

package postgres

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// programs holds commands and tests that work on the empty database in $DSN. A careless fix would break
// those under keep. Those under mend have a plain fault, of the rule that their name starts with.
const programs = "testdata/programs"

func TestFixesKeepBehaviour(t *testing.T) {
	t.Parallel()
	dsn, after := startServer(t), filepath.Join(t.TempDir(), "after")
	must(t, os.CopyFS(after, os.DirFS(programs)))
	left := fixAll(t, buildCommand(t), after)

	var names, changed []string
	dirs, _ := filepath.Glob(filepath.Join(programs, "[km]*", "*"))
	for _, dir := range dirs {
		name, _ := filepath.Rel(programs, dir)
		if names = append(names, name); source(t, dir) != source(t, filepath.Join(after, name)) {
			changed = append(changed, name)
		}
	}
	oldPrograms, fixedPrograms := link(t, programs, changed), link(t, after, changed)

	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			old, fixed := source(t, filepath.Join(programs, name)), source(t, filepath.Join(after, name))
			for _, rule := range left[name] {
				if strings.HasPrefix(name, "mend/"+rule) || strings.Contains(old, "//pgxlint:ignore "+rule) {
					t.Errorf("%s is reported in:\n%s", rule, fixed)
				}
			}
			if old == fixed {
				if strings.HasPrefix(name, "mend/") {
					t.Error("not mended")
				}
				return
			}
			kept := comments(fixed)
			for _, comment := range comments(old) {
				if !slices.Contains(kept, comment) {
					t.Errorf("%s is lost in:\n%s", comment, fixed)
				}
			}
			if want, got := behaviour(t, oldPrograms[name], name, dsn), behaviour(t, fixedPrograms[name], name, dsn); got != want {
				t.Errorf("prints %q, not %q:\n%s", got, want, fixed)
			}
		})
	}
}

// fixAll returns the rules that still report, by directory.
func fixAll(t *testing.T, pgxlint, module string) map[string][]string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), pgxlint, "-C", module, "-fix", "-enable=all", "-format=json")
	cmd.Env, cmd.Stderr = append(os.Environ(), "PGXLINT_CACHE="+t.TempDir()), t.Output()
	out, _ := cmd.Output()
	if code := cmd.ProcessState.ExitCode(); code != 1 {
		t.Fatalf("pgxlint -fix exits with %d", code)
	}
	var findings []struct{ File, Rule string }
	must(t, json.Unmarshal(out, &findings))
	left := map[string][]string{}
	for _, f := range findings {
		left[filepath.Dir(f.File)] = append(left[filepath.Dir(f.File)], f.Rule)
	}
	return left
}

// source returns the one file of a program.
func source(t *testing.T, dir string) string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	content, err := os.ReadFile(files[0])
	must(t, err)
	return string(content)
}

func comments(src string) (all []string) {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(src)), []byte(src), nil, scanner.ScanComments)
	for _, kind, text := tokens.Scan(); kind != token.EOF; _, kind, text = tokens.Scan() {
		if kind == token.COMMENT {
			all = append(all, text)
		}
	}
	return all
}

// link returns the executable of each named program of a module. Linking is most of the work,
// so the commands share one executable, which runs the one that $PROGRAM names.
func link(t *testing.T, original string, names []string) map[string]string {
	t.Helper()
	module := t.TempDir()
	must(t, os.CopyFS(module, os.DirFS(original)))
	compile := func(dir string, build ...string) {
		cmd := exec.CommandContext(t.Context(), "go", append(build, "-ldflags=-s -w", "-o", "program")...)
		cmd.Dir = dir
		run(t, cmd)
	}

	executables := map[string]string{}
	var imports, table strings.Builder
	for i, name := range names {
		dir := filepath.Join(module, name)
		if tests, _ := filepath.Glob(filepath.Join(dir, "*_test.go")); len(tests) > 0 {
			compile(dir, "test", "-c", "-vet=off")
			executables[name] = filepath.Join(dir, "program")
			continue
		}
		library := strings.Replace(source(t, dir), "package main", "package program", 1) + "\nvar Main = main\n"
		must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(library), 0o600))
		fmt.Fprintf(&imports, "import p%d %q\n", i, "example.com/fixes/"+name)
		fmt.Fprintf(&table, "%q: p%d.Main,\n", name, i)
		executables[name] = filepath.Join(module, "program")
	}
	const main = "package main\nimport `os`\n%sfunc main() { map[string]func(){\n%s}[os.Getenv(`PROGRAM`)]() }\n"
	must(t, os.WriteFile(filepath.Join(module, "main.go"), fmt.Appendf(nil, main, &imports, &table), 0o600))
	compile(module, "build")
	return executables
}

// behaviour runs a program on a new database, and returns what it prints. It must end, and succeed.
func behaviour(t *testing.T, executable, name, dsn string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	admin, err := pgx.Connect(ctx, dsn)
	must(t, err)
	defer admin.Close(ctx)
	database := "db" + strings.ToLower(rand.Text())
	_, err = admin.Exec(ctx, "CREATE DATABASE "+database)
	must(t, err)

	cmd := exec.CommandContext(ctx, executable)
	cmd.Env = append(os.Environ(), "PROGRAM="+name, fmt.Sprintf("DSN=%s dbname=%s", dsn, database))
	return string(run(t, cmd))
}
