package hosts_test

import (
	"bytes"
	"encoding/json"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// emptyBlock is the plugin's, in the example configuration.
const emptyBlock = "settings: {}"

func TestGolangciLint(t *testing.T) {
	t.Parallel()
	config, err := os.ReadFile(filepath.Join(root, ".golangci.example.yml"))
	if err != nil {
		t.Fatal(err)
	}
	service := func(t *testing.T) *module {
		t.Helper()
		m := copyOf(t, "example")
		m.write(".golangci.yml", string(config))
		return m
	}

	t.Run("findings", func(t *testing.T) {
		m := service(t)
		m.expect("golangci-lint", m.golangci(), m.lint())
	})
	t.Run("settings", func(t *testing.T) {
		m := service(t)
		m.write(".pgxlint.yml", "{enable: [strict], disable: [POOL-2], exclude: [{paths: [/orders], rules: [errnorows]}]}")
		want := m.lint()
		m.write(".pgxlint.yml", "disabel: this file is not read")
		m.replace(".golangci.yml", emptyBlock, "settings: {enable: [strict], disable: [POOL-2], exclude: [{paths: [/orders], rules: [errnorows]}]}")
		m.expect("golangci-lint", m.golangci("--enable-only=pgxlint"), want) // new settings empty its cache for all linters

		m.replace(".golangci.yml", "POOL-2", "poolnwe")
		if _, stderr := m.run(3, m.golangciPath(), "run", "--allow-parallel-runners"); !bytes.Contains(stderr, []byte(`did you mean "poolnew"?`)) {
			t.Errorf("an unknown rule gives: %s", stderr)
		}
	})
	t.Run("settings file", func(t *testing.T) {
		m := service(t)
		m.addPorts()
		m.write(".pgxlint.yml", "{baseline: known.txt, tags: [integration], exclude: [{paths: [/orders], rules: [errnorows]}]}")
		for _, rule := range []string{"txleak", "txdefer"} { // its cache must notice the second
			m.record(rule)
			m.expect("golangci-lint with a baseline of "+rule, m.golangci("--enable-only=pgxlint"), m.lint())
		}
		m.write(".pgxlint.yml", "fail-on: bug")
		m.expect("golangci-lint with fail-on", m.golangci("--enable-only=pgxlint"), m.lint("-only=bug"))
	})
	t.Run("comments", func(t *testing.T) {
		m := service(t)
		before := len(m.lint())
		m.record("poolnew") // which must not leave the comment unused
		m.write(".pgxlint.yml", "baseline: known.txt")
		m.replace(".golangci.yml", "- pgxlint", "- pgxlint\n    - nolintlint")
		m.replace("db/db.go", "pgxpool.New(ctx, url)", "pgxpool.New(ctx, url) //nolint:pgxlint // the defaults suit")
		m.replace("orders/store.go", "sql.ErrNoRows {", "sql.ErrNoRows { //pgxlint:ignore errnorows,scandest for the test")
		want := m.lint()
		if len(want) != before-2+1 {
			t.Errorf("two findings should go, and one about scandest come: %v", want)
		}
		m.expect("golangci-lint", m.golangci(), want)
	})
	t.Run("ports", func(t *testing.T) {
		m := service(t)
		m.addPorts()
		m.followsImplementation("golangci-lint", func() []finding { return m.golangci("--enable-only=pgxlint", "./checkout") })
		m.rejectsBrokenCode(1, m.golangciPath(), "run", "--allow-parallel-runners", "--enable-only=pgxlint", "./checkout")
	})
	t.Run("migrations", func(t *testing.T) {
		m := service(t)
		m.addSchema()
		m.followsMigrations("golangci-lint", func() []finding { return m.golangci("--enable-only=pgxlint", queryPackage) })
	})
	t.Run("libraries", func(t *testing.T) {
		m := service(t)
		m.eachDeclaration(func(settings string) {
			m.expect("golangci-lint with "+settings, m.golangci("--enable-only=pgxlint", callerPackage), m.lint(callerPackage))
		})
	})
	t.Run("build tags", func(t *testing.T) {
		m := service(t)
		m.addPorts()
		m.write(implementation, "//go:build postgres\n\n"+m.read(implementation))
		m.expect("golangci-lint", m.golangci("--enable-only=pgxlint", "--build-tags=postgres", "./checkout"), m.lint("-tags=postgres", "./checkout"))
	})
	t.Run("fixes together", func(t *testing.T) {
		m := copyOf(t, "testdata")
		m.write(".golangci.yml", strings.Replace(string(config), emptyBlock, "settings: {enable: [rollbackctx]}", 1))
		m.golangci(append([]string{"--fix", "--enable-only=pgxlint"}, fixable...)...)
		m.expectFixed()
	})
	t.Run("fix", func(t *testing.T) {
		m := service(t)
		m.golangci("--fix")
		m.run(0, "go", "vet", "./...")
		m.expect("golangci-lint after --fix", m.golangci(), m.lint())

		rules := func(findings []finding) (names []string) {
			for _, f := range findings {
				names = append(names, f.Rule)
			}
			return names
		}
		if got, want := rules(m.lint()), rules(service(t).lint("-fix")); !slices.Equal(got, want) {
			t.Errorf("--fix leaves %q, the command's -fix %q", got, want)
		}
	})
}

// record writes the baseline known.txt, with the findings of one rule.
func (m *module) record(rule string) {
	m.t.Helper()
	m.run(0, filepath.Join(bin, "pgxlint"), "-only="+rule, "-write-baseline=known.txt")
	if !strings.Contains(m.read("known.txt"), rule) {
		m.t.Fatalf("the service has no finding of %s", rule)
	}
}

// buildGolangci leaves the binary in Go's build cache, so that it is linked once for all its uses.
var buildGolangci = sync.OnceValues(func() ([]byte, error) {
	cmd := exec.Command("go", "tool", "-n", "golangci-lint")
	cmd.Stderr = os.Stderr
	return cmd.Output()
})

func (m *module) golangciPath() string {
	m.t.Helper()
	path, err := buildGolangci()
	m.check(err)
	return string(bytes.TrimSpace(path))
}

// golangci returns the issues of all linters, of which there must be some.
func (m *module) golangci(args ...string) []finding {
	m.t.Helper()
	out, _ := m.run(1, m.golangciPath(),
		append([]string{"run", "--allow-parallel-runners", "--output.json.path=stdout", "--show-stats=false"}, args...)...)
	var report struct {
		Issues []struct {
			Text string
			Pos  token.Position
		}
	}
	m.check(json.Unmarshal(out, &report))
	var findings []finding
	for _, issue := range report.Issues {
		rule, message, _ := strings.Cut(issue.Text, ": ")
		findings = append(findings, finding{filepath.ToSlash(issue.Pos.Filename), issue.Pos.Line, issue.Pos.Column, rule, message})
	}
	return findings
}
