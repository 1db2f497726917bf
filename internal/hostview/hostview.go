// Package hostview gives the module view to the hosts other than the command. They load
// only a package and its imports, so the command's driver reads the module beside them.
package hostview

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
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
func Prepare() { _ = driver.Prime(everyRule()) } // Read gives the same error

// A Scope is a module under some build tags, which decide what implementations it has.
type Scope struct {
	Root, Tags string
	Libraries  string `json:",omitempty"` // that its settings declare, as JSON
}

// Read surveys a module.
func Read(scope Scope) (*driver.Snapshot, error) {
	module := project.Module{Dir: scope.Root, Root: scope.Root}
	var libraries analyzers.Libraries
	if err := json.Unmarshal([]byte(cmp.Or(scope.Libraries, "null")), &libraries); err != nil {
		return nil, err
	}
	snapshot, err := driver.Survey(context.Background(), driver.Config{
		Dir: scope.Root, Tags: scope.Tags, NoWorkspace: !module.InWorkspace(), ShowsNoSource: true,
		Analyzers: libraries.Obeyed(everyRule()...), Libraries: libraries,
	})
	if _, onlyTests := errors.AsType[*load.EmptyError](err); onlyTests {
		return new(driver.Snapshot), nil
	}
	return snapshot, err
}

// SettingsTags returns the build tags of a module's settings file, under which the command reads it.
func SettingsTags(root string) string {
	settings, _ := config.Find(root) // the host reports an error in them
	return strings.Join(settings.Tags, ",")
}

// SettingsLibraries returns those that a module's settings file declares.
func SettingsLibraries(root string) analyzers.Libraries {
	settings, _ := config.Find(root) // the host reports an error in them
	return settings.LibrariesOf(root)
}

// A Finder reads each module once. It is safe for concurrent use.
type Finder struct {
	Tags      func(root string) string
	Libraries func(root string) analyzers.Libraries // may be nil
	Read      func(Scope) (*driver.Snapshot, error)

	asked func(Scope, *moduleview.Module, moduleview.Question) // may be nil
	views sync.Map                                             // by scope, a func that returns the view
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
	scope := Scope{Root: root, Tags: f.Tags(root)}
	if f.Libraries != nil {
		if libraries := f.Libraries(root); len(libraries) > 0 {
			encoded, _ := json.Marshal(libraries) // it has only strings and flags
			scope.Libraries = string(encoded)
		}
	}
	v := f.viewOf(scope)
	return v.module, v.err
}

func (f *Finder) viewOf(scope Scope) view {
	find, _ := f.views.LoadOrStore(scope, sync.OnceValue(func() view { return f.find(scope) }))
	return find.(func() view)()
}

func (f *Finder) find(scope Scope) (v view) {
	if v.snapshot, v.err = f.Read(scope); v.err == nil {
		v.module, v.err = v.snapshot.Module(everyRule())
	}
	if v.err == nil && f.asked != nil {
		v.module.Asked = func(q moduleview.Question) { f.asked(scope, v.module, q) }
	}
	return v
}

// refresh forgets the modules whose files have changed, and those that could not be read. It reports whether there were any.
func (f *Finder) refresh() (forgot bool) {
	for scope, find := range f.views.Range {
		if v := find.(func() view)(); v.err != nil || v.snapshot.IsStale(v.module) {
			f.views.Delete(scope)
			forgot = true
		}
	}
	return forgot
}
