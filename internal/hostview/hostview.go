// Package hostview gives the module view to the hosts other than the command. They load
// only a package and its imports, so the command's driver reads the module beside them.
package hostview

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/driver/load"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/project"
)

// everyRule has every kind of fact, whatever the host's settings ask for.
var everyRule = sync.OnceValue(func() []*analysis.Analyzer {
	var all []*analysis.Analyzer
	for _, r := range analyzers.Rules() {
		all = append(all, r.Analyzer)
	}
	return all
})

// Prepare must be called before the host uses package gob, or equal facts will differ between its runs.
func Prepare() { _ = driver.Prime(everyRule()) } // a Reader gives the same error

// A Reader reads the module at a root.
type Reader func(root string) (*driver.Snapshot, error)

// WithSettings reads a module under the build tags of its settings file, as the command does.
func WithSettings(root string) (*driver.Snapshot, error) {
	settings, _ := config.Find(root) // the host reports an error in them
	return read(root, settings.Tags)
}

// WithoutSettings is the Reader of a host that has no use for the settings file.
func WithoutSettings(root string) (*driver.Snapshot, error) { return read(root, nil) }

func read(root string, tags []string) (*driver.Snapshot, error) {
	module, _ := project.Owner(filepath.Join(root, "go.mod"))
	snapshot, err := driver.Survey(context.Background(), driver.Config{
		Dir: root, Tags: strings.Join(tags, ","), NoWorkspace: !module.InWorkspace(), Analyzers: everyRule(), ShowsNoSource: true,
	})
	if _, onlyTests := errors.AsType[*load.EmptyError](err); onlyTests {
		return new(driver.Snapshot), nil
	}
	return snapshot, err
}

// A Finder reads each module once. It is safe for concurrent use.
type Finder struct {
	Read Reader

	asked func(root string, m *moduleview.Module, q moduleview.Question) // may be nil
	views sync.Map                                                       // by root, a func that returns the view
}

type view struct {
	snapshot *driver.Snapshot
	module   *moduleview.Module
	err      error
}

// Module serves as [analyzers.Host.Module].
func (f *Finder) Module(dir string) (*moduleview.Module, error) {
	root := project.Nearest(dir, "go.mod")
	if root == "" {
		return nil, nil
	}
	find, _ := f.views.LoadOrStore(root, sync.OnceValue(func() view { return f.find(root) }))
	v := find.(func() view)()
	return v.module, v.err
}

func (f *Finder) find(root string) (v view) {
	if v.snapshot, v.err = f.Read(root); v.err == nil {
		v.module, v.err = v.snapshot.Module(everyRule())
	}
	if v.err == nil && f.asked != nil {
		v.module.Asked = func(q moduleview.Question) { f.asked(root, v.module, q) }
	}
	return v
}

// refresh forgets the modules whose files have changed, and those that could not be read.
func (f *Finder) refresh() {
	for root, find := range f.views.Range {
		if v := find.(func() view)(); v.err != nil || v.snapshot.IsStale() {
			f.views.Delete(root)
		}
	}
}
