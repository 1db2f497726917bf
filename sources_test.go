package pgxlint_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/pgxlint/pgxlint"
)

func TestSource(t *testing.T) {
	needed := neededByGopls(t)
	err := fs.WalkDir(pgxlint.Source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !slices.Contains(needed, name) {
			t.Errorf("%s is embedded, but plugin/gopls does not need it", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range needed {
		if _, err := fs.Stat(pgxlint.Source, name); err != nil {
			t.Errorf("plugin/gopls needs %s, which no pattern in sources.go matches", name)
		}
	}
}

// neededByGopls returns this module's files that go into plugin/gopls, on any system.
func neededByGopls(t *testing.T) []string {
	t.Helper()
	mode := packages.NeedFiles | packages.NeedEmbedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	plugin, err := packages.Load(&packages.Config{Mode: mode, Env: append(os.Environ(), "GOWORK=off")}, "./plugin/gopls")
	if err != nil || packages.PrintErrors(plugin) > 0 {
		t.Fatal("plugin/gopls does not load:", err)
	}
	names := []string{"go.mod", "go.sum"}
	for pkg := range packages.Postorder(plugin) {
		if pkg.Module == nil || !pkg.Module.Main {
			continue
		}
		otherSystems := slices.DeleteFunc(pkg.IgnoredFiles, func(file string) bool { return strings.HasSuffix(file, "_test.go") })
		for _, file := range slices.Concat(pkg.GoFiles, otherSystems, pkg.OtherFiles, pkg.EmbedFiles) {
			name, err := filepath.Rel(pkg.Module.Dir, file)
			if err != nil {
				t.Fatal(err)
			}
			names = append(names, filepath.ToSlash(name))
		}
	}
	return names
}
