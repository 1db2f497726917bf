package driver

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
)

// A package finds the types of its imports in one of two places, never in both,
// since a type must be one object. Export data from the cache gives it a
// universe of its own, at the cost of its direct imports alone: that serves an
// edit. Source gives one universe that the whole run shares: that serves when
// the cache is cold.

// maxExportReads is about where building the shared universe becomes the cheaper.
var maxExportReads int32 = 48

// An importer holds a package's imports, by their spelling in its source.
type importer map[string]*types.Package

func (imports importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := imports[path]; pkg != nil {
		return pkg, nil
	}
	return nil, fmt.Errorf("the go command did not find %s", path)
}

// importerFor returns all of u's imports, and whether they are of the shared universe.
func (r *run) importerFor(u *unit) (imports importer, shared bool, err error) {
	inSource := slices.ContainsFunc(u.imports, func(imported *unit) bool { return imported.outcome().inSource })
	if len(u.imports) > 0 && !inSource && r.cache.On() && r.exportReads.Add(1) <= maxExportReads {
		if r.onCore(func() (err error) { imports, err = readExports(u); return err }) == nil {
			return imports, false, nil
		}
	}
	imports, err = r.sourceImports(u, u.importPaths())
	return imports, true, err
}

func (u *unit) importPaths() []string {
	paths := make([]string, len(u.Imports))
	for i, edge := range u.Imports {
		paths[i] = edge.Path
	}
	return paths
}

func readExports(u *unit) (importer, error) {
	imports, universe := importer{}, map[string]*types.Package{"unsafe": types.Unsafe}
	for i, imported := range u.imports {
		if imported.Path == "unsafe" {
			continue
		}
		pkg, err := gcexportdata.Read(bytes.NewReader(imported.export()), token.NewFileSet(), universe, imported.Path)
		if err != nil {
			return nil, err
		}
		imports[u.Imports[i].Path] = pkg
	}
	return imports, nil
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
				return nil, importError{imported.Path}
			}
			imports[path] = pkg
		}
	}
	return imports, nil
}

func (r *run) sourceTypes(u *unit) (*types.Package, error) {
	o := u.outcome()
	switch {
	case u.Path == "unsafe":
		return types.Unsafe, nil
	case o.err != nil || o.types != nil:
		return o.types, o.err
	}
	pkg, err := r.checkAPI(u)
	if u.outlineErr = err; err != nil {
		return nil, err
	}
	if u.exported && r.cache.On() && (o.inSource || u.export() == nil) { // missing or damaged
		r.tasks.Go(func() { _ = r.onCore(func() error { r.keepExport(u, o.apiKey, pkg); return nil }) })
	}
	return pkg, nil
}

func (r *run) exportData(u *unit) []byte {
	if data := u.outcome().export; data != nil {
		return data
	}
	return r.cache.Get(u.outcome().apiKey)
}

// keepExport caches and returns a package's export data, if any analysis will read it.
// It holds no positions, so it stays true when lines move.
func (r *run) keepExport(u *unit, apiKey cache.Key, pkg *types.Package) []byte {
	var data bytes.Buffer
	if !u.exported || !r.cache.On() || gcexportdata.Write(&data, nil, pkg) != nil {
		return nil
	}
	r.cache.Put(apiKey, data.Bytes())
	return data.Bytes()
}
