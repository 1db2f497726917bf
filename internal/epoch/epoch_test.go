package epoch_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pgxlint/pgxlint/internal/epoch"
)

func holds(string) bool { return true }

func TestResumedFileLooksUsed(t *testing.T) {
	path, longAgo := filepath.Join(t.TempDir(), "epoch"), time.Unix(1e9, 0)
	first := epoch.Resume(path, 1, holds)
	if err := os.Chtimes(path, time.Time{}, longAgo); err != nil {
		t.Fatal(err)
	}
	if epoch.Resume(path, 1, holds).Name != first.Name {
		t.Error("the epoch is over")
	}
	if info, err := os.Stat(path); err != nil || !info.ModTime().After(longAgo) {
		t.Errorf("a cache would remove the file (error %v)", err)
	}
}

func TestRecordsAreBounded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "epoch")
	first := epoch.Resume(path, 1, holds)
	first.Record("a")
	first.Record("a")
	if epoch.Resume(path, 1, holds).Name != first.Name {
		t.Error("a record counts twice")
	}
	first.Record("b")
	if epoch.Resume(path, 1, holds).Name == first.Name {
		t.Error("the epoch outlasts its limit")
	}
}
