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
	for _, p := range new(Visited[L]).Search(s, edges) {
		visit(p)
	}
}

// Search adds the places that a set holds, at any depth, itself included. It returns the new ones, nearest first.
func (v *Visited[L]) Search(from Set[L], edges Edges) Set[L] {
	var found Set[L]
	add := func(places Set[L]) {
		for _, p := range places {
			if !edges.stopAt(p.step) && v.Add(p) {
				found = append(found, p)
			}
		}
	}
	add(from)
	for i := 0; i < len(found); i++ { //nolint:intrange // found grows
		add(found[i].holds)
		add(found[i].children)
	}
	return found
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

// In returns what p's path leads to if it starts from another root. It adds nothing to the graph.
func (p *Place[L]) In(root *Place[L]) Set[L] {
	if p.parent == nil {
		return Set[L]{root}
	}
	var found Set[L]
	for i, objects := 0, p.parent.In(root); i < len(objects); i++ {
		if part := objects[i].Find(p.step); part != nil {
			found = found.Union(Set[L]{part}).Union(part.holds)
		}
		if original := objects[i].Find(Copy); original != nil {
			objects = objects.Union(Set[L]{original}).Union(original.holds)
		}
	}
	return found
}
