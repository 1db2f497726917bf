package driver

import (
	"bytes"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/gcexportdata"
)

// Export data repeats every type that a package's API leads to, so reading and
// writing it for all packages would cost more than the shared universe does.
var (
	// maxExportReads is the number of packages that a run checks against export data.
	maxExportReads int32 = 48
	// maxExportBytes is what a run writes ahead of need. Later runs add what their edits use.
	maxExportBytes int64 = 6 << 20
)

// exportedImports returns u's imports from their export data, or nil.
func (r *run) exportedImports(u *unit) map[string]*types.Package {
	lacking := func(imported *unit) bool { return imported.export() == nil }
	if !r.cache.On() || len(u.imports) == 0 || r.exportReads.Load() >= maxExportReads || slices.ContainsFunc(u.imports, lacking) {
		return nil
	}
	r.exportReads.Add(1)
	imports, universe := map[string]*types.Package{}, map[string]*types.Package{"unsafe": types.Unsafe}
	if r.onCore(starting, func() (err error) {
		for i, imported := range u.imports {
			imports[u.Imports[i].Path], err = gcexportdata.Read(bytes.NewReader(imported.export()), token.NewFileSet(), universe, imported.Path)
			if err != nil {
				break
			}
		}
		return err
	}) != nil {
		return nil
	}
	return imports
}

// exportData returns a unit's export data, or nil if only the shared universe has its types.
// A damaged unit has none, so an importer that finds data for all its imports knows them to be sound.
func (r *run) exportData(u *unit) []byte {
	o := u.outcome()
	if o.err != nil || o.Diagnosis.Damaged {
		return nil
	}
	data := r.cache.Get(o.apiKey)
	if data == nil && o.types != nil && !o.shared {
		return r.writeExport(u, o.types)
	}
	return data
}

// exportImports caches the export data of u's imports, for the next edit of u.
func (r *run) exportImports(u *unit, imports map[string]*types.Package) {
	for i, imported := range u.imports {
		if r.cache.On() && imported.damage() == sound && imported.exported.CompareAndSwap(false, true) {
			r.tasks.Go(func() {
				_ = r.onCore(starting, func() error {
					if r.exportBytes.Load() < maxExportBytes && imported.export() == nil {
						r.writeExport(imported, imports[u.Imports[i].Path])
					}
					return nil
				})
			})
		}
	}
}

// writeExport leaves out positions, so that the data stays true when lines move.
func (r *run) writeExport(u *unit, pkg *types.Package) []byte {
	var data bytes.Buffer
	if gcexportdata.Write(&data, nil, pkg) != nil {
		return nil
	}
	r.exportBytes.Add(int64(data.Len()))
	r.cache.Put(u.outcome().apiKey, data.Bytes())
	return data.Bytes()
}
