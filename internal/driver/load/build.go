package load

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
)

// A builder puts listed packages in the order of their imports.
type builder struct {
	*Graph
	listed map[string]*listed
	index  map[string]int // in Packages, or inProgress
}

const inProgress = -1

// build adds the roots among found, and all that they import. Of a package that is there twice, the first counts.
func (g *Graph) build(found []*listed) {
	b := builder{Graph: g, listed: map[string]*listed{}, index: map[string]int{}}
	for _, l := range slices.Backward(found) {
		b.listed[l.ImportPath] = l
	}
	for _, id := range slices.Sorted(maps.Keys(b.listed)) {
		if l := b.listed[id]; !l.DepOnly && !l.isTestMain() {
			b.add(l)
		}
	}
}

func (b *builder) add(l *listed) int {
	if index, seen := b.index[l.ImportPath]; seen {
		return index
	}
	b.index[l.ImportPath] = inProgress

	path, _, _ := strings.Cut(l.ImportPath, " [")
	p := &Package{
		ID: l.ImportPath, Path: path, Name: l.Name, Dir: l.Dir, Files: slices.Concat(l.GoFiles, l.CgoFiles),
		Module: l.Module, Root: !l.DepOnly, Cgo: len(l.CgoFiles) > 0, Fault: oneLine(l.Error.Err), Naming: l.naming,
	}
	if l.Error.Pos != "" {
		p.Fault = l.Error.Pos + ": " + p.Fault
	}
	p.Fixed = b.Env.isFixed(p.Dir) && !b.Files.overlays(p.Dir)
	if !p.Fixed {
		p.Embedded = l.EmbedFiles
	}
	spelling := map[string]string{}
	for spelled, id := range l.ImportMap {
		spelling[id] = spelled
	}
	for _, id := range l.Imports {
		if imported := b.listed[id]; imported == nil || id == "unsafe" {
			continue // "C" and "unsafe" are the type checker's own
		} else if index := b.add(imported); index != inProgress {
			p.Imports = append(p.Imports, Import{cmp.Or(spelling[id], id), index})
		} else if p.Fault == "" {
			p.Fault = "import cycle through " + id
		}
	}
	p.ReachesPgx = !analyzers.IsPgx(p.Path) && slices.ContainsFunc(p.Imports, func(edge Import) bool {
		imported := b.Packages[edge.Index]
		return imported.ReachesPgx || analyzers.IsPgx(imported.Path)
	})

	b.index[p.ID] = len(b.Packages)
	b.Packages = append(b.Packages, p)
	return b.index[p.ID]
}
