package hosts_test

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// tag names the release that the tests make.
const tag = "v0.0.1-test"

// archive is the release's file for this machine.
var archive = fmt.Sprintf("pgxlint_%s_%s_%s.tar.gz", tag[1:], runtime.GOOS, runtime.GOARCH)

// asReleased returns an environment in which the go command uses the packages that were compiled for the release.
func asReleased(flags ...string) []string {
	return []string{"CGO_ENABLED=0", "GOFLAGS=-trimpath -buildvcs=false -ldflags=-s " + strings.Join(flags, " ")}
}

// ownGit keeps the user's settings, such as hooks and signing, out of the tests' repositories.
var ownGit = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
}

// tagged is a repository with the working tree as its one commit.
func tagged() string { return filepath.Join(bin, "repository") }

// releases holds the files of the release below its tag, as GitHub does.
func releases() string { return filepath.Join(bin, "releases") }

// unpackRelease makes a release for this machine alone, and unpacks it in bin.
func unpackRelease() error {
	workTree, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	settings, err := os.ReadFile(filepath.Join(root, ".goreleaser.yaml"))
	if err != nil {
		return err
	}
	settings = regexp.MustCompile(`goos: \[.*\]`).ReplaceAll(settings, []byte("goos: ["+runtime.GOOS+"]"))
	settings = regexp.MustCompile(`goarch: \[.*\]`).ReplaceAll(settings, []byte("goarch: ["+runtime.GOARCH+"]"))
	dist := filepath.Join(releases(), tag)
	settings = fmt.Appendf(settings, "dist: %q\n", dist)

	if err := os.Mkdir(tagged(), 0o700); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"git", "init", "-q"},
		{"git", "remote", "add", "origin", "https://example.com/owner/pgxlint"}, // GoReleaser wants one, and does not ask it
		{"git", "--work-tree", workTree, "add", "-A"},
		{"git", "commit", "-qm", "Release"},
		{"git", "reset", "-q", "--hard"},
		{"git", "tag", tag},
		{"goreleaser", "release", "--skip=publish", "--config=-", "--parallelism=1"}, // or both commands compile the packages that they share
		{"tar", "-xzf", filepath.Join(dist, archive), "-C", bin},
	} {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir, cmd.Env, cmd.Stdin = tagged(), append(os.Environ(), ownGit...), bytes.NewReader(settings)
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%q: %w\n%s", args, err, out)
		}
	}
	return nil
}

func (m *module) expectVersion(pgxlint string) {
	m.t.Helper()
	if out, _ := m.run(0, pgxlint, "-version"); !bytes.HasPrefix(out, []byte("pgxlint "+tag+", built with go1.")) {
		m.t.Errorf("-version gives %q", out)
	}
}

func TestReleaseOwesNothingToItsMachine(t *testing.T) {
	t.Parallel()
	m := &module{t: t, dir: bin}
	m.expectVersion(filepath.Join(bin, "pgxlint"))
	committed, _ := m.run(0, "git", "-C", tagged(), "log", "--format=%ct")
	for _, name := range []string{"pgxlint", "pgxvet", "README.md"} {
		file, err := os.Stat(filepath.Join(bin, name))
		m.check(err)
		if fmt.Sprintln(file.ModTime().Unix()) != string(committed) {
			t.Errorf("%s has the time %v, not the commit's", name, file.ModTime())
		}
	}
	for _, name := range []string{"pgxlint", "pgxvet"} {
		if strings.Contains(m.read(name), tagged()) {
			t.Errorf("%s holds the path of its checkout", name)
		}
		info, err := buildinfo.ReadFile(filepath.Join(bin, name))
		m.check(err)
		if !slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
			t.Errorf("%s may need a C library: %v", name, info.Settings)
		}
	}
}
