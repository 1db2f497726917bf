package hosts_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	openFile = "orders/store.go"

	// leak drops a transaction that a function of another package began.
	leak = `
func (s *Store) Touch(ctx context.Context) error {
	tx, err := s.db.Serializable(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE stock SET seen = now()"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}`
)

// A diagnostic is a finding as Neovim holds it.
type diagnostic struct {
	finding
	Link string
}

func TestGoplsInNeovim(t *testing.T) {
	t.Parallel()
	installer := &module{t: t, dir: t.TempDir(), env: []string{"GOBIN=" + bin}}
	printed, _ := installer.run(0, filepath.Join(bin, "pgxlint"), "install-gopls")
	for _, editor := range []string{"VS Code", "Neovim", "Zed", "Helix"} {
		if !bytes.Contains(printed, []byte(editor)) {
			t.Errorf("no setting for %s in:\n%s", editor, printed)
		}
	}
	goEnv, _ := installer.run(0, "go", "env", "GOENV")
	installer.env = []string{"XDG_CONFIG_HOME=" + t.TempDir(), "XDG_STATE_HOME=" + t.TempDir(), "GOENV=" + string(bytes.TrimSpace(goEnv))}
	installer.run(0, "go", "telemetry", "off")

	t.Run("editing", func(t *testing.T) {
		t.Parallel()
		m := copyOf(t, "example")
		m.env = installer.env
		m.write("init.lua", string(bytes.Join(regexp.MustCompile(`vim\.lsp\..*\n`).FindAll(printed, -1), nil)))
		m.editorFindsAndFixes()
		m.addPorts()
		m.editorFollowsImplementation()
		m.addSchema()
		m.editorFollowsMigrations()
		m.editorFollowsDeclarations()
		m.editorFollowsSettings()
	})
	t.Run("benchmark", func(t *testing.T) {
		t.Parallel()
		benchmarkDrives(t, filepath.Join(bin, "gopls-pgxlint"), installer.env)
	})
}

func (m *module) editorFindsAndFixes() {
	m.t.Helper()
	opened, edited, fixed := m.neovim(leak)
	m.expectInEditor(opened)
	added := slices.DeleteFunc(edited, func(d diagnostic) bool { return slices.Contains(opened, d) })
	if len(added) != 1 || added[0].Rule != "txleak" || filepath.Base(added[0].Link) != "rules.md#txleak" {
		m.t.Errorf("the unsaved edit gives %v", added)
	}
	m.expectInEditor(fixed)
}

// editorFollowsSettings restarts the server, which has the earlier ones' disk cache.
func (m *module) editorFollowsSettings() {
	m.t.Helper()
	m.write(".pgxlint.yml", "{disable: [errnorows], baseline: known.txt}")
	m.record("errcompare")
	opened, _, _ := m.neovim("")
	m.expectInEditor(opened)

	m.editorFollowsBaseline()

	m.write(".pgxlint.yml", "disabel: [errnorows]")
	if opened, _, _ = m.neovim(""); len(opened) != 1 || !strings.Contains(opened[0].Message, ".pgxlint.yml:1: unknown key") {
		m.t.Errorf("broken settings give %v", opened)
	}
}

// benchmarkDrives checks the benchmark's LSP client against a real server. It judges no time.
func benchmarkDrives(t *testing.T, server string, env []string) {
	t.Helper()
	tiny := &module{t: t, dir: t.TempDir()}
	tiny.write("go.mod", "module tiny\n\ngo 1.26\n")
	tiny.write("tiny.go", "package tiny\n\nfunc F() {}\n")
	project := &module{t: t, dir: root, env: env}
	table, _ := project.run(0, "go", "run", "-C", "tools", "./bench", "-rounds=1", "-gopls", server, "-gopls-pgxlint", server, tiny.dir)
	if rows := bytes.Count(table, []byte("| gopls |")); rows != 3 {
		t.Errorf("%d rows for gopls in:\n%s", rows, table)
	}
}

// neovim returns the diagnostics after opening the file, after appending code, and after that code's quick fix.
// It starts outside the module, as editors may.
func (m *module) neovim(code string) (opened, edited, fixed []diagnostic) {
	m.t.Helper()
	script, err := os.ReadFile("testdata/session.lua")
	m.check(err)
	outside := &module{t: m.t, dir: m.t.TempDir(), env: m.env}
	outside.write("session.lua", string(script))
	out, _ := outside.run(0, "nvim", "--headless", "--clean", "-l", "session.lua", m.dir, openFile, code)
	var stages [3][]diagnostic
	m.check(json.Unmarshal(out, &stages))
	return stages[0], stages[1], stages[2]
}

func (m *module) expectInEditor(diagnostics []diagnostic) {
	m.t.Helper()
	var got []finding
	for _, d := range diagnostics {
		got = append(got, d.finding)
	}
	m.expect("gopls", got, slices.DeleteFunc(m.lint(), func(f finding) bool { return f.File != openFile }))
}
