// Package scratch gives tests a throw-away module on the real pgx, and lints it.
package scratch

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
)

// Path is the module path of testdata, and so of every scratch module.
const Path = "example.com/testdata"

// A Module is a Go module on disk. Its methods end the test when they fail.
type Module struct {
	Dir  string
	Host analyzers.Host // that lints it
	tb   testing.TB
}

// Testdata returns the project's testdata module, which tests must not change.
// What it requires is in the module cache, so it loads with no network, as analysistest does it.
func Testdata(tb testing.TB) Module {
	tb.Helper()
	dir, err := downloadedTestdata()
	if err != nil {
		tb.Fatal(err)
	}
	return Module{Dir: dir, tb: tb}
}

var downloadedTestdata = sync.OnceValues(func() (string, error) {
	_, file, _, _ := runtime.Caller(0)
	dir := filepath.Join(filepath.Dir(file), "..", "..", "testdata")
	if out, err := exec.Command("go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
		return "", fmt.Errorf("downloading what testdata requires: %w\n%s", err, out)
	}
	return dir, nil
})

// New returns an empty module that requires what testdata does.
func New(tb testing.TB) Module {
	tb.Helper()
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	m := Module{Dir: dir, tb: tb}
	for _, name := range []string{"go.mod", "go.sum"} {
		m.Write(name, Testdata(tb).Read(name))
	}
	return m
}

// Read returns the content of a file, named with slashes from the module's root.
func (m Module) Read(name string) string {
	m.tb.Helper()
	content, err := os.ReadFile(filepath.Join(m.Dir, name))
	if err != nil {
		m.tb.Fatal(err)
	}
	return string(content)
}

// Write creates a file and its directories.
func (m Module) Write(name, content string) {
	m.tb.Helper()
	path := filepath.Join(m.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		m.tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		m.tb.Fatal(err)
	}
}

// Lint runs the selected rules on the whole module, tests included and with no
// cache. It returns the findings by directory, named as for [Module.Read].
func (m Module) Lint(selection analyzers.Selection) map[string][]finding.Finding {
	m.tb.Helper()
	result := m.Run(selection)
	if len(result.Problems) > 0 {
		m.tb.Fatalf("not analysed: %v", result.Problems)
	}
	byDir := map[string][]finding.Finding{}
	for _, f := range result.Findings {
		dir, err := filepath.Rel(m.Dir, filepath.Dir(f.Span.File))
		if err != nil {
			m.tb.Fatal(err)
		}
		dir = filepath.ToSlash(dir)
		byDir[dir] = append(byDir[dir], f)
	}
	return byDir
}

// Run lints the module, whether or not all of it can be analysed.
func (m Module) Run(selection analyzers.Selection) *driver.Result {
	m.tb.Helper()
	m.tb.Setenv("PGXLINT_CACHE", "off")
	suite, err := analyzers.New(analyzers.Settings{Selections: []analyzers.Selection{selection}}, m.Host)
	if err != nil {
		m.tb.Fatal(err)
	}
	result, err := driver.Run(m.tb.Context(), driver.Config{Dir: m.Dir, Patterns: []string{"./..."}, Tests: true, Analyzers: suite})
	if err != nil {
		m.tb.Fatal(err)
	}
	return result
}
