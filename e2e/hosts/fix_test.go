package hosts_test

import (
	"path/filepath"
	"testing"
)

// It runs alone, so that testdata's dependencies are compiled once and not by each test at the same time.
func TestFixOnTestdata(t *testing.T) {
	m, pgxlint := copyOf(t, "testdata"), filepath.Join(bin, "pgxlint")
	var before []struct {
		File, Rule string
		Fixable    bool
	}
	m.lintInto(&before, "./...")
	unfixable := map[[2]string]int{}
	for _, f := range before {
		if !f.Fixable {
			unfixable[[2]string{f.File, f.Rule}]++
		}
	}

	// poolnested waits until a leak is mended.
	for _, f := range m.lint("-fix", "-disable=poolnested", "./...") {
		kind := [2]string{f.File, f.Rule}
		if unfixable[kind]--; unfixable[kind] < 0 {
			t.Errorf("new, or its fix did not work: %v", f)
		}
	}
	m.run(0, "go", "list", "-export", "-test", "./...") // compiles all, tests included, and links nothing
	if patch, _ := m.run(1, pgxlint, "-diff", "./..."); len(patch) > 0 {
		t.Errorf("a second run would change:\n%s", patch)
	}
}

// fixable are the parts of testdata in which fixes meet: in one file, one function or one import block.
var fixable = []string{"./risks/...", "./errnorows/...", "./errcompare/...", "./earlydefer/...", "./poolnew/..."}

// expectFixed checks the work of a host that applies all fixes in one pass and does not check them.
func (m *module) expectFixed() {
	m.t.Helper()
	m.run(0, "go", append([]string{"list", "-export", "-test"}, fixable...)...)
	m.run(0, filepath.Join(bin, "pgxlint"), "-only=bug", "./risks/together")
}

func TestVetFixes(t *testing.T) {
	t.Parallel()
	m := copyOf(t, "testdata")
	m.write(".pgxlint.yml", "enable: [rollbackctx]")
	m.run(0, "go", append([]string{"vet", "-vettool=" + filepath.Join(bin, "pgxvet"), "-fix"}, fixable...)...)
	m.expectFixed()
}
