package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/pgxlint/pgxlint/internal/project"
)

func TestOverlayReadsAsTheDiskWould(t *testing.T) {
	today, wanted := t.TempDir(), t.TempDir()
	for dir, files := range map[string]fstest.MapFS{
		today:  {"a/same.sql": {Data: []byte("same")}, "a/changed.sql": {Data: []byte("today")}, "a/new.sql": {}},
		wanted: {"a/same.sql": {Data: []byte("same")}, "a/changed.sql": {}, "ab/c/gone.sql": {Data: []byte("gone")}},
	} {
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
	}
	overlay := project.Overlay{
		filepath.Join(today, "a/changed.sql"): {},
		filepath.Join(today, "a/new.sql"):     nil,
		filepath.Join(today, "ab/c/gone.sql"): []byte("gone"),
	}
	describe := func(version project.Overlay, root, name string) string {
		path := filepath.Join(root, name)
		content, unread := version.ReadFile(path)
		entries, _ := version.ReadDir(path)
		var matches []string
		for _, match := range version.Glob(path) {
			matches = append(matches, project.Relative(root, match))
		}
		return fmt.Sprintf("%t %t %q %s %s", version.Has(path), unread == nil, content, entries, matches)
	}
	for _, name := range []string{".", "a", "ab", "ab/c", "abc", "a/same.sql", "a/changed.sql", "a/new.sql", "ab/c/gone.sql", "*/*.sql", "*/*"} {
		if got, want := describe(overlay, today, name), describe(nil, wanted, name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
