package cache

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func open(t *testing.T) Cache {
	t.Helper()
	t.Setenv("PGXLINT_CACHE", t.TempDir())
	return Open()
}

func TestHashKeepsPartsApart(t *testing.T) {
	if Hash("ab", "c") == Hash("a", "bc") || Hash("a") == Hash("a", "") {
		t.Error("different parts share a key")
	}
}

func TestAnotherProgramMisses(t *testing.T) {
	c := open(t)
	c.Put("key", []byte("value"))
	if got := string(c.Get("key")); got != "value" {
		t.Errorf("got %q", got)
	}
	c.program = Hash("another build")
	if got := c.Get("key"); got != nil {
		t.Errorf("another build got %q", got)
	}
}

func TestOffKeepsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PGXLINT_CACHE", "off")
	c := Open()
	c.Put("key", []byte("value"))
	c.Trim()
	if entries, _ := os.ReadDir("."); c.Get("key") != nil || len(entries) > 0 || Clean() != nil {
		t.Errorf("the cache is on, and wrote %v", entries)
	}
}

func TestTrimRemovesIdleEntriesOnceADay(t *testing.T) {
	c := open(t)
	putOld := func(key Key) {
		c.Put(key, []byte("value"))
		if err := os.Chtimes(c.path(key), time.Time{}, time.Now().Add(-2*maxIdle)); err != nil {
			t.Fatal(err)
		}
	}
	putOld("idle")
	putOld("used")
	c.Get("used")
	c.Trim()
	putOld("late")
	c.Trim()
	for key, want := range map[Key]bool{"idle": false, "used": true, "late": true} {
		if kept := c.Get(key) != nil; kept != want {
			t.Errorf("%s entry kept: %t", key, kept)
		}
	}
}

func TestCleanRemovesOnlyOurFiles(t *testing.T) {
	c := open(t)
	c.Put("key", []byte("value"))
	c.Trim()
	theirs := []string{filepath.Join(c.dir, strings.Repeat("a", 64)), filepath.Join(c.dir, "notes.pgxlint")}
	for _, path := range theirs {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	err := Clean()
	if left, _ := filepath.Glob(filepath.Join(c.dir, "*")); err != nil || !slices.Equal(left, theirs) {
		t.Errorf("left %q, error %v", left, err)
	}
}
