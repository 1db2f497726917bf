// Package hosts_test runs the rules in each real host, and compares the findings with the command's.
// The commands that it runs come out of a release's archive.
package hosts_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// root is the repository, as seen from this package.
const root = "../.."

// bin holds the unpacked release, and whatever else a test builds.
var bin string

func TestMain(m *testing.M) {
	code, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (code int, err error) {
	if bin, err = os.MkdirTemp("", "pgxlint-hosts"); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(bin)) }()
	if err := unpackRelease(); err != nil {
		return 0, err
	}
	for _, cache := range []string{"PGXLINT_CACHE", "GOLANGCI_LINT_CACHE", "GOPLSCACHE"} {
		err = errors.Join(err, os.Setenv(cache, filepath.Join(bin, cache)))
	}
	err = errors.Join(err,
		os.Setenv("GOGC", "400"), os.Setenv("GOMEMLIMIT", "2GiB"), // the hosts are short-lived, and collect garbage for much of that time
		flag.Set("test.parallel", "8"), // the editor's tests mostly wait, and should not hold a core's turn
	)
	if err != nil {
		return 0, err
	}
	return m.Run(), nil
}

// A module is a scratch copy of one of the repository's modules.
type module struct {
	t   *testing.T
	dir string
	env []string
}

func copyOf(t *testing.T, name string) *module {
	t.Helper()
	m := &module{t: t, dir: steadyDir(t)}
	m.check(os.CopyFS(m.dir, os.DirFS(filepath.Join(root, name))))
	m.run(0, "go", "mod", "download")
	return m
}

// steadyDir returns a new directory for the test, with the same name in each run if it can. The name
// is in the keys of Go's build cache, so only the packages that have changed since are compiled.
func steadyDir(t *testing.T) string {
	t.Helper()
	for i := range 10 { // a test may want several, and another run may be under way
		dir := filepath.Join(os.TempDir(), fmt.Sprintf("pgxlint-%s-%d", strings.ReplaceAll(t.Name(), "/", "-"), i))
		if os.Mkdir(dir, 0o700) == nil {
			t.Cleanup(func() { _ = os.RemoveAll(dir) })
			return dir
		}
	}
	return t.TempDir()
}

func (m *module) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

// run fails the test unless the program exits with the code.
func (m *module) run(code int, program string, args ...string) (stdout, stderr []byte) {
	m.t.Helper()
	var errOut bytes.Buffer
	cmd := exec.CommandContext(m.t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = m.dir, &errOut
	cmd.Env = append(cmd.Environ(), m.env...)
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != code {
		m.t.Fatalf("%s %q: %v, want exit code %d\n%s%s", program, args, err, code, out, &errOut)
	}
	if cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(); cpu > time.Second {
		m.t.Logf("%.0f s of CPU: %s %q", cpu.Seconds(), filepath.Base(program), args)
	}
	return out, errOut.Bytes()
}

func (m *module) goEnv(name string) string {
	m.t.Helper()
	value, _ := m.run(0, "go", "env", name)
	return string(bytes.TrimSpace(value))
}

func (m *module) read(name string) string {
	m.t.Helper()
	content, err := os.ReadFile(filepath.Join(m.dir, name))
	m.check(err)
	return string(content)
}

func (m *module) write(name, content string) {
	m.t.Helper()
	m.check(os.WriteFile(filepath.Join(m.dir, name), []byte(content), 0o600))
}

func (m *module) replace(name, old, replacement string) {
	m.t.Helper()
	content := m.read(name)
	if !strings.Contains(content, old) {
		m.t.Fatalf("%s does not contain %q", name, old)
	}
	m.write(name, strings.Replace(content, old, replacement, 1))
}

// A finding is what every host reports.
type finding struct {
	File          string
	Line, Column  int
	Rule, Message string
}

// lint returns the findings of the command, of which there must be some.
func (m *module) lint(args ...string) []finding {
	m.t.Helper()
	return m.findingsOf(filepath.Join(bin, "pgxlint"), args...)
}

// findingsOf does so for any build of it.
func (m *module) findingsOf(program string, args ...string) (findings []finding) {
	m.t.Helper()
	out, _ := m.run(1, program, append(args, "-format=json")...)
	m.check(json.Unmarshal(out, &findings))
	return findings
}

func (m *module) lintInto(findings any, args ...string) {
	m.t.Helper()
	out, _ := m.run(1, filepath.Join(bin, "pgxlint"), append(args, "-format=json")...)
	m.check(json.Unmarshal(out, findings))
}

// expect compares two sets of findings.
func (m *module) expect(host string, got, want []finding) {
	m.t.Helper()
	for _, f := range got {
		if !slices.Contains(want, f) {
			m.t.Errorf("%s has an extra finding: %v", host, f)
		}
	}
	for _, f := range want {
		if !slices.Contains(got, f) {
			m.t.Errorf("%s lacks a finding: %v", host, f)
		}
	}
}
