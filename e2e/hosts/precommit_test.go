package hosts_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

func TestPreCommitHook(t *testing.T) {
	t.Parallel()
	m := copyOf(t, "example")
	// pre-commit builds the hook in a GOPATH of its own, where it would download every module again.
	m.env = slices.Concat(ownGit, asReleased(), []string{"PRE_COMMIT_HOME=" + t.TempDir(), "GOMODCACHE=" + m.goEnv("GOMODCACHE")})
	m.write(".pre-commit-config.yaml", fmt.Sprintf("repos: [{repo: %q, rev: %s, hooks: [{id: pgxlint, args: [-baseline, .pgxlint-baseline]}]}]", tagged(), tag))
	m.run(0, filepath.Join(bin, "pgxlint"), "-write-baseline", ".pgxlint-baseline")
	m.run(0, "git", "init", "-q")
	m.run(0, "pre-commit", "install")
	commit := func(code int, want string) {
		t.Helper()
		m.run(0, "git", "add", "-A")
		if _, hook := m.run(code, "git", "commit", "-qm", "Change"); !bytes.Contains(hook, []byte(want)) {
			t.Errorf("want %q in:\n%s", want, hook)
		}
		m.run(0, "git", "reset", "-q", "--hard")
	}

	commit(0, "Passed")
	m.write("README.md", "Shop")
	commit(0, "Skipped")
	m.write("go.sum", m.read("go.sum")+"\n")
	commit(0, "Passed")
	m.write("schema/3_quantity.SQL", "ALTER TABLE stock RENAME n TO quantity;")
	commit(1, `was renamed to "quantity"`)
	m.replace(".pgxlint-baseline", " errnorows ", " errcompare ")
	commit(1, "(errnorows)")
	m.write(openFile, m.read(openFile)+leak)
	commit(1, "(txleak)")
}
