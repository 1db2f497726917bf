package plugin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTagsBelongToGolangciLint(t *testing.T) {
	_, err := newLinter(map[string][]string{"tags": {"integration"}})
	if err == nil || !strings.Contains(err.Error(), "move tags to run.build-tags") {
		t.Errorf("got %v, want the advice to move the tags", err)
	}
	if _, err := newLinter(map[string][]string{"tags": {}, "disable": {"txleak"}}); err != nil {
		t.Errorf("with no tags: %v", err)
	}
}

func TestSettingsOfModules(t *testing.T) {
	root := t.TempDir()
	t.Setenv("GOWORK", "")
	if err := os.CopyFS(root, fstest.MapFS{
		"go.work":        {Data: []byte("use ./a\nuse ./b\n")},
		".pgxlint.yml":   {Data: []byte("{baseline: all.txt, tags: [integration]}")},
		"a/go.mod":       {},
		"b/go.mod":       {},
		"b/.pgxlint.yml": {Data: []byte("baseline: own.txt")},
	}); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		block map[string][]string
		a, b  string
	}{
		"no block":    {nil, "all.txt", "b/own.txt"},
		"empty lists": {map[string][]string{"enable": {}, "exclude": {}}, "all.txt", "b/own.txt"},
		"a block":     {map[string][]string{"baseline": {"block.txt"}}, "a/block.txt", "b/block.txt"},
	} {
		plugin, err := newLinter(c.block)
		if err != nil {
			t.Fatal(err)
		}
		modules, err := plugin.(linter).settingsOfModules(filepath.Join(root, "a"))
		for module, want := range map[string]string{"a": c.a, "b": c.b} {
			if got := modules[filepath.Join(root, module)].Baseline; err != nil || got != filepath.Join(root, want) {
				t.Errorf("%s: module %s has the baseline %s, %v; want %s", name, module, got, err, want)
			}
		}
	}
}
