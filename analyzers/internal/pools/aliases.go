package pools

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// noteStructs records the values of the package's own struct types that f builds.
func (s *Survey) noteStructs(f *lifetime.Decl) {
	for _, root := range f.Roots {
		alloc, ok := root.Made().(*ssa.Alloc)
		if !ok || !root.IsWritten() || !ssautil.IsStruct(ssautil.Elem(alloc.Type())) {
			continue
		}
		if name := ssautil.TypeName(alloc.Type()); name != nil && name.Pkg() == f.Decl.Pkg.Pkg {
			s.built[name] = append(s.built[name], root)
		}
	}
}

// SamePool reports whether a place is provably the pool. Two paths below
// a parameter are, if a constructor of its type puts one pool at both:
//
//	return &Service{pool: pool, q: db.New(pool)}
func (s *Survey) SamePool(f *lifetime.Decl, p, pool *effects.Place) bool {
	if p == pool {
		return true
	}
	if p.Root() != pool.Root() || p.Origin() != heap.Parameter || p.IsElement() || pool.IsElement() {
		return false
	}
	return s.built[ssautil.TypeName(f.Decl.Params[p.Index()].Type())].Any(func(object *effects.Place) bool {
		return p.In(object).Any(func(held *effects.Place) bool { return held.Label.Kind == pool.Label.Kind && pool.In(object).Has(held) })
	})
}
