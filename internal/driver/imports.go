package driver

import (
	"fmt"
	"go/types"
)

// An importer holds a package's imports.
type importer struct {
	packages map[string]*types.Package // by their spelling in its source; those that did not load are left out
	damage   damage                    // the worst of theirs
}

// damage says whether a package, or any that it stands on, is missing or has errors.
type damage uint8

const (
	sound      damage = iota
	recorded          // the go command or a record names the cause in every run
	unrecorded        // only checking an outline does, so an importer's record must not be cached
)

// damage is final once the unit's source has been asked for.
func (u *unit) damage() damage {
	if o := u.outcome(); o.err != nil || o.Diagnosis.Damaged {
		return recorded
	}
	return u.outlineDamage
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

// importerFor returns all of u's imports, from one of two places: a type must
// be one object, so they never mix. Export data from the cache gives u a
// universe of its own, at the cost of its direct imports alone; that serves an
// edit. Source gives the universe that the whole run shares; that serves when
// the cache is cold.
func (r *run) importerFor(u *unit) (imports importer, shared bool) {
	if packages := r.exportedImports(u); packages != nil {
		return importer{packages: packages}, false
	}
	imports = r.sourceImports(u, u.importPaths())
	r.exportImports(u, imports.packages)
	return imports, true
}

func (u *unit) importPaths() []string {
	paths := make([]string, len(u.Imports))
	for i, edge := range u.Imports {
		paths[i] = edge.Path
	}
	return paths
}

// sourceImports returns some of u's imports from the shared universe.
func (r *run) sourceImports(u *unit, paths []string) importer {
	for _, path := range paths {
		if imported := u.importAt(path); imported != nil && imported.started.CompareAndSwap(false, true) {
			r.tasks.Go(func() { _, _ = imported.source() })
		}
	}
	imports := importer{packages: map[string]*types.Package{}}
	for _, path := range paths {
		imported := u.importAt(path)
		if imported == nil {
			continue
		}
		pkg, err := imported.source()
		if imported.damage() != sound && r.graph.Uses(u.Package, path) {
			imports.damage = max(imports.damage, imported.damage())
		} else if err != nil {
			pkg = types.NewPackage(imported.Path, "blank") // often generated code, not yet there
			pkg.MarkComplete()
		}
		imports.packages[path] = pkg
	}
	return imports
}

func (r *run) sourceTypes(u *unit) (pkg *types.Package, err error) {
	if o := u.outcome(); o.err != nil || o.shared {
		return o.types, o.err
	}
	if pkg, err = r.checkAPI(u); err != nil {
		u.outlineErr, u.outlineDamage = err, unrecorded
	}
	return pkg, err
}
