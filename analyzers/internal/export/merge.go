package export

import (
	"cmp"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
)

// A nodeClass is shared by places that a caller cannot tell apart, and which get one node:
// objects of one type at one address, with no resource in them, and their like parts.
//
//	jobs = append(jobs, &Job{queue})
//	jobs = append(jobs, &Job{queue})
type nodeClass struct {
	below, heldAt int // 1 + a node
	step, types   string
	origin        heap.Origin
}

// globalNames names each object that is left in a global, and has nothing in it that tells one call
// from another, by where it is left. The summary shows it as a global of that name, so all calls share it:
//
//	e := &entry{parent: table[up]}
//	table[key] = e
func globalNames(roots, actors effects.Set) map[*effects.Place]string {
	globals := roots.Without(func(root *effects.Place) bool { return !root.IsGlobal() || !root.IsWritten() })
	if len(globals) == 0 {
		return nil
	}
	perCall := slices.Clone(actors)
	for _, root := range roots {
		if root.Origin() == heap.Parameter {
			root.Each(func(p *effects.Place) { perCall = append(perCall, p) })
		}
	}
	apart, names := perCall.Holders(heap.Using), map[*effects.Place]string{}
	globals.Reach(heap.Using, func(address *effects.Place) {
		root := address.Root()
		if !root.IsGlobal() && names[root] == "" {
			return
		}
		for _, p := range address.Holds() {
			if p.Parent() == nil && !p.IsShared() && !apart[p] && names[p] == "" {
				names[p] = cmp.Or(names[root], root.Step()) + address.Path() + "^"
			}
		}
	})
	return names
}
