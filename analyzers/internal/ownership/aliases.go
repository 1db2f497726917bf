package ownership

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// An alias says that a constructor puts one pool at two paths below a type,
// as in &Service{pool: pool, q: db.New(pool)}.
type alias struct{ typeName, a, b string }

// noteAliases records the aliases of the structs that f builds.
func (p *Package) noteAliases(f *Function) {
	for _, root := range f.roots {
		alloc, ok := root.made.(*ssa.Alloc)
		if !ok || !root.written || !ssautil.IsStruct(ssautil.Elem(alloc.Type())) {
			continue
		}
		name := ssautil.TypeName(alloc.Type())
		if name == nil || name.Pkg() != p.pass.Pkg {
			continue
		}
		found := map[*Place][]string{}
		collectPools(root, "", 0, found)
		for _, paths := range found {
			for _, a := range paths {
				for _, b := range paths {
					p.aliases[alias{name.Name(), a, b}] = true
				}
			}
		}
	}
}

func collectPools(object *Place, path string, depth int, found map[*Place][]string) {
	if object.kind == model.Pool {
		found[object] = append(found[object], path)
		return
	}
	if depth > 3 {
		return
	}
	for _, child := range object.children {
		below := path + "." + child.step
		switch child.step {
		case stepUses, stepEnds, stepElement:
			continue
		case stepCopy:
			below = path
		}
		for _, held := range append(slices.Clip(child.holds), child) {
			collectPools(held, below, depth+1, found)
		}
	}
}

// SamePool reports whether two places are provably one pool.
func (f *Function) SamePool(a, b *Place) bool {
	if a == b {
		return true
	}
	if a.root != b.root || a.root.origin != parameter {
		return false
	}
	name := ssautil.TypeName(f.Decl.Params[a.root.index].Type())
	return name != nil && name.Pkg() == f.pkg.pass.Pkg && f.pkg.aliases[alias{name.Name(), a.path(), b.path()}]
}

func (p *Place) path() string {
	var steps []string
	for ; p.parent != nil; p = p.parent {
		steps = append(steps, "."+p.step)
	}
	slices.Reverse(steps)
	return strings.Join(steps, "")
}
