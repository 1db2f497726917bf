package hostview_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/hostview"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

const (
	port  = "package port\n\ntype Repo interface {\n\tSave(a, b []int)\n}\n"
	first = "package repo\n\ntype First struct{}\n\nfunc (First) Save(a, b []int) {}\n"
)

// A host has a module with one implementation of a port.
type host struct {
	scratch.Module
	t     *testing.T
	file  string
	tags  string
	reads int
	fault error
}

func newHost(t *testing.T) *host {
	t.Helper()
	t.Setenv("PGXLINT_CACHE", "off")
	h := &host{Module: scratch.New(t), t: t, file: filepath.Join(t.TempDir(), "answers")}
	h.Write("port/port.go", port)
	h.Write("repo/first.go", first)
	// A file that is written just before a run may have been written during it.
	if err := filepath.WalkDir(h.Dir, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
	}); err != nil {
		t.Fatal(err)
	}
	return h
}

func (h *host) start() *hostview.Tracker {
	return hostview.NewTracker(h.file, &hostview.Finder{
		Tags: func(string) string { return h.tags },
		Read: func(scope hostview.Scope) (*driver.Snapshot, error) {
			if h.reads++; h.fault != nil {
				return nil, h.fault
			}
			return hostview.Read(scope)
		},
	})
}

// ask returns the number of the port's implementations.
func (h *host) ask(tracker *hostview.Tracker) (int, error) {
	view := moduleview.NewView(func() (*moduleview.Module, error) { return tracker.Module(filepath.Join(h.Dir, "port")) })
	return len(view.Targets(moduleview.Holder{Type: scratch.Path + "/port.Repo"}, "Save").Methods), view.Err()
}

func (h *host) expect(tracker *hostview.Tracker, implementations int) {
	h.t.Helper()
	if n, err := h.ask(tracker); n != implementations || err != nil {
		h.t.Fatalf("%d implementations and error %v, want %d", n, err, implementations)
	}
}

func TestStampLastsWhileTheAnswersDo(t *testing.T) {
	h := newHost(t)
	tracker := h.start()
	stamp := tracker.Stamp()
	if h.reads > 0 {
		t.Error("the module is read before any question")
	}
	h.expect(tracker, 1)
	if tracker.Stamp() != stamp || h.reads != 1 {
		t.Errorf("with no change, the stamp is new or the module is read again (%d times)", h.reads)
	}

	h.Write("repo/other.go", "package repo\n\ntype Other struct{}\n\nfunc (Other) Load() {}\n")
	if tracker.Stamp() != stamp || h.start().Stamp() != stamp {
		t.Error("a type that nobody asked about changes the stamp")
	}

	h.Write("second/second.go", first)
	changed := tracker.Stamp()
	if changed == stamp {
		t.Error("a new implementation leaves the stamp")
	}
	h.expect(tracker, 2)

	h.Write("second/second.go", "package repo\n")
	if next := h.start().Stamp(); next == changed || next == stamp {
		t.Error("after a restart, an old stamp is back")
	}
}

func TestFailureDoesNotOutliveItsCause(t *testing.T) {
	h := newHost(t)
	h.fault = errors.New("no go command")
	tracker := h.start()
	stamp := tracker.Stamp()
	if _, err := h.ask(tracker); !errors.Is(err, h.fault) {
		t.Errorf("got %v, want the reader's error", err)
	}
	if h.fault = nil; tracker.Stamp() == stamp {
		t.Error("the report of the failure stays in the host's cache")
	}
	h.expect(tracker, 1)
}

// golangci-lint wants the stamp before it says what its tags are.
func TestAnswersAreCheckedUnderTheirOwnTags(t *testing.T) {
	h := newHost(t)
	h.Write("second/second.go", "//go:build extra\n\n"+first)
	tracker := h.start()
	stamp := tracker.Stamp()
	h.tags = "extra"
	h.expect(tracker, 2)

	if h.tags = ""; h.start().Stamp() != stamp {
		t.Error("with no change, the stamp is new")
	}
	h.Write("second/second.go", "//go:build extra\n\npackage repo\n")
	if h.start().Stamp() == stamp {
		t.Error("a change under the tags leaves the stamp")
	}
}
