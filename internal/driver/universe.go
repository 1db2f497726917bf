package driver

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
	"sync"

	"github.com/pgxlint/pgxlint/internal/driver/outline"
)

// A universe is a set of packages whose types fit together. A type must be one object, so two never mix.
//
// Most are pruned to what some packages use. Whatever fails in one of those is done again
// in the whole universe, which alone has the errors that the user is told of.
type universe struct {
	isUser  func(*unit) bool                 // those packages, which are whole in it
	pruned  func() map[*unit]outline.Outline // the others; nil in the whole universe
	members sync.Map                         // by unit, a *member
}

// A member is a unit's types in one universe.
type member struct {
	start sync.Once
	done  chan struct{}
	types *types.Package
	err   error
}

func (w *universe) isWhole() bool { return w.pruned == nil }

// An importer holds a package's imports.
type importer struct {
	packages map[string]*types.Package // by their spelling in its source; those that did not load are left out
	damage   damage                    // the worst of theirs
}

func (imports importer) Import(path string) (*types.Package, error) {
	if pkg := imports.packages[path]; pkg != nil {
		return pkg, nil
	}
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return nil, fmt.Errorf("the go command did not find %s", path)
}

// damage says whether a package, or any that it stands on, is missing or has errors.
type damage uint8

const (
	sound      damage = iota
	recorded          // the go command or a record names the cause in every run
	unrecorded        // only checking an outline does, so an importer's record must not be cached
)

func (u *unit) hasRecordedDamage() bool {
	o := u.outcome()
	return o.err != nil || o.Diagnosis.Damaged
}

// errUnfit says that a pruned universe does not do for a package: it has errors there.
var errUnfit = errors.New("it needs the whole of its imports")

// withTypes type-checks a unit and does some work with it, on one core.
func (r *run) withTypes(u *unit, work func(*checked) error) error {
	in := func(w *universe) error {
		imports := r.importsIn(w, u, u.importPaths())
		if !w.isWhole() && imports.damage != sound {
			return errUnfit
		}
		return r.onCore(r.urgencyOf(u), func() error {
			c, err := r.checkFull(u, imports)
			if err != nil {
				return err
			}
			if c.universe = w; !w.isWhole() && len(c.errs) > 0 {
				return errUnfit
			}
			return work(c)
		})
	}
	if !slices.ContainsFunc(u.imports, (*unit).hasRecordedDamage) {
		if err := in(r.prunedFor(u)); !errors.Is(err, errUnfit) {
			return err
		}
	}
	return in(r.whole)
}

func (u *unit) importPaths() []string {
	paths := make([]string, len(u.Imports))
	for i, edge := range u.Imports {
		paths[i] = edge.Path
	}
	return paths
}

// importsIn returns some of u's imports.
func (r *run) importsIn(w *universe, u *unit, paths []string) importer {
	members := make([]*member, len(paths))
	for i, path := range paths {
		if imported := u.importAt(path); imported != nil {
			members[i] = r.memberOf(w, imported)
		}
	}
	imports := importer{packages: make(map[string]*types.Package, len(paths))}
	for i, path := range paths {
		m, imported := members[i], u.importAt(path)
		if m == nil {
			continue
		}
		<-m.done
		pkg, theirs := m.types, sound
		if imported.hasRecordedDamage() {
			theirs = recorded
		} else if m.err != nil {
			theirs = unrecorded
		}
		if theirs != sound && (!w.isWhole() || r.graph.Uses(u.Package, path)) {
			imports.damage = max(imports.damage, theirs)
		} else if pkg == nil {
			pkg = types.NewPackage(imported.Path, "blank") // often generated code, not yet there
			pkg.MarkComplete()
		}
		imports.packages[path] = pkg
	}
	return imports
}

// memberOf starts to work out a unit's types, and does not wait for them.
func (r *run) memberOf(w *universe, u *unit) *member {
	known, ok := w.members.Load(u)
	if !ok {
		known, _ = w.members.LoadOrStore(u, &member{done: make(chan struct{})})
	}
	m := known.(*member)
	m.start.Do(func() {
		r.tasks.Go(func() {
			defer close(m.done)
			if o := u.outcome(); o.err != nil || o.universe == w {
				m.types, m.err = o.types, o.err
			} else {
				m.types, m.err = r.checkAPI(w, u)
			}
		})
	})
	return m
}
