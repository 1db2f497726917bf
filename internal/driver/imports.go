package driver

import (
	"fmt"
	"go/types"
)

// An importer holds a package's imports, by their spelling in its source.
type importer map[string]*types.Package

func (imports importer) Import(path string) (*types.Package, error) {
	if pkg := imports[path]; pkg != nil {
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
func (r *run) importerFor(u *unit) (imports importer, shared bool, err error) {
	if imports = r.exportedImports(u); imports != nil {
		return imports, false, nil
	}
	if imports, err = r.sourceImports(u, u.importPaths()); err == nil {
		r.exportImports(u, imports)
	}
	return imports, true, err
}

func (u *unit) importPaths() []string {
	paths := make([]string, len(u.Imports))
	for i, edge := range u.Imports {
		paths[i] = edge.Path
	}
	return paths
}

// sourceImports returns some of u's imports from the shared universe.
func (r *run) sourceImports(u *unit, paths []string) (importer, error) {
	for _, path := range paths {
		if imported := u.importAt(path); imported != nil && imported.started.CompareAndSwap(false, true) {
			r.tasks.Go(func() { _, _ = imported.source() })
		}
	}
	imports := importer{}
	for _, path := range paths {
		if imported := u.importAt(path); imported != nil {
			pkg, err := imported.source()
			if err != nil {
				if r.graph.Uses(u.Package, path) {
					return nil, importError{imported.Path}
				}
				pkg = types.NewPackage(imported.Path, "blank") // often generated code, not yet there
				pkg.MarkComplete()
			}
			imports[path] = pkg
		}
	}
	return imports, nil
}

func (r *run) sourceTypes(u *unit) (pkg *types.Package, err error) {
	if o := u.outcome(); o.err != nil || o.shared {
		return o.types, o.err
	}
	pkg, u.outlineErr = r.checkAPI(u)
	return pkg, u.outlineErr
}
