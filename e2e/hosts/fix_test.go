package hosts_test

import (
	"encoding/json"
	"path/filepath"
	"testing"
)

func TestFixOnTestdata(t *testing.T) {
	m, pgxlint := copyOf(t, "testdata"), filepath.Join(bin, "pgxlint")
	var before []struct {
		File, Rule string
		Fixable    bool
	}
	out, _ := m.run(1, pgxlint, "-format=json")
	m.check(json.Unmarshal(out, &before))
	unfixable := map[[2]string]int{}
	for _, f := range before {
		if !f.Fixable {
			unfixable[[2]string{f.File, f.Rule}]++
		}
	}

	for _, f := range m.lint("-fix") {
		kind := [2]string{f.File, f.Rule}
		if unfixable[kind]--; unfixable[kind] < 0 {
			t.Errorf("new, or its fix did not work: %v", f)
		}
	}
	m.run(0, "go", "list", "-export", "-test", "./...") // compiles all, tests included, and links nothing
	if patch, _ := m.run(1, pgxlint, "-diff"); len(patch) > 0 {
		t.Errorf("a second run would change:\n%s", patch)
	}
}
