package heap

import (
	"slices"
)

// A Region is a set of places that is only asked for its members.
type Region[L any] map[*Place[L]]bool

// Edges says which edges a search follows.
type Edges bool

// The choices.
const (
	Holding Edges = false // what a place has in it
	Using   Edges = true  // also what it merely uses
)

func (e Edges) stopAt(step string) bool { return e == Holding && step == Uses }

// Reach visits each place that the set holds, at any depth, itself included.
func (s Set[L]) Reach(edges Edges, visit func(*Place[L])) {
	seen := Region[L]{}
	for pending := slices.Clip(s); len(pending) > 0; pending = pending[1:] {
		if p := pending[0]; !seen[p] && !edges.stopAt(p.step) {
			seen[p] = true
			visit(p)
			pending = append(append(pending, p.holds...), p.children...)
		}
	}
}

// Holders returns the places from which any of the set can be reached, itself included.
func (s Set[L]) Holders(edges Edges) Region[L] {
	found := Region[L]{}
	for pending := slices.Clip(s); len(pending) > 0; pending = pending[1:] {
		if p := pending[0]; p != nil && !found[p] && !edges.stopAt(p.step) {
			found[p] = true
			pending = append(append(pending, p.heldBy...), p.parent)
		}
	}
	return found
}

// Holders returns the places that have p in them, at any depth, p included.
func (p *Place[L]) Holders() Region[L] { return Set[L]{p}.Holders(Holding) }

// Users returns a test of whether a set may hold or use p, at any depth.
func (p *Place[L]) Users() func(Set[L]) bool {
	users := Set[L]{p}.Holders(Using)
	return func(s Set[L]) bool {
		return s.Any(func(user *Place[L]) bool { return users[user] || user.Origin() == Opaque && users[user.root] })
	}
}

// Each visits p and all its parts.
func (p *Place[L]) Each(visit func(*Place[L])) {
	visit(p)
	for _, child := range p.children {
		child.Each(visit)
	}
}
