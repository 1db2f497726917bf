package pools

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// An alias says that a constructor puts one pool at two paths below a type,
// as in &Service{pool: pool, q: db.New(pool)}.
type alias struct{ typeName, a, b string }

// noteAliases records the aliases of the structs that f builds.
func (s *Survey) noteAliases(f *lifetime.Decl) {
	for _, root := range f.Roots {
		alloc, ok := root.Made().(*ssa.Alloc)
		if !ok || !root.IsWritten() || !ssautil.IsStruct(ssautil.Elem(alloc.Type())) {
			continue
		}
		name := ssautil.TypeName(alloc.Type())
		if name == nil || name.Pkg() != f.Decl.Pkg.Pkg {
			continue
		}
		found := map[*effects.Place][]string{}
		collectPools(root, "", 0, found)
		for _, paths := range found {
			for _, a := range paths {
				for _, b := range paths {
					s.aliases[alias{name.Name(), a, b}] = true
				}
			}
		}
	}
}

func collectPools(object *effects.Place, path string, depth int, found map[*effects.Place][]string) {
	if object.Label.Kind == model.Pool {
		found[object] = append(found[object], path)
		return
	}
	if depth > 3 {
		return
	}
	for _, child := range object.Children() {
		below := path + "." + child.Step()
		switch child.Step() {
		case heap.Uses, heap.Ends, heap.Element:
			continue
		case heap.Copy:
			below = path
		}
		for _, held := range append(slices.Clip(child.Holds()), child) {
			collectPools(held, below, depth+1, found)
		}
	}
}

// SamePool reports whether two places are provably one pool.
func (s *Survey) SamePool(f *lifetime.Decl, a, b *effects.Place) bool {
	if a == b {
		return true
	}
	if a.Root() != b.Root() || a.Origin() != heap.Parameter {
		return false
	}
	name := ssautil.TypeName(f.Decl.Params[a.Root().Index()].Type())
	return name != nil && name.Pkg() == f.Decl.Pkg.Pkg && s.aliases[alias{name.Name(), a.Path(), b.Path()}]
}
