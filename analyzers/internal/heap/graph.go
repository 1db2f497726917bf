package heap

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Graph builds the places of one function. Its client goes over the function
// again and again, until a pass stores nothing where an earlier step has read.
type Graph[L any] struct {
	limits    Limits
	roots     Set[L]
	truncated Set[L]
	byKey     map[Key]*Place[L]
	places    int // numbers them
	stores    int
	outdated  bool
}

// Limits bound a graph. In code that walks a recursive structure, such as a syntax tree, places multiply with every step.
type Limits struct {
	Depth int // of a path of fields; all that lies deeper is one place, [Beyond]
	Size  int // places and edges
}

// A Key names a root by what makes it, so that every pass finds the same one.
type Key struct {
	Origin Origin
	Value  ssa.Value
	Instr  ssa.Instruction
	Index  int // of a parameter or a result
	Name   string
}

// New returns an empty graph.
func New[L any](limits Limits) *Graph[L] {
	return &Graph[L]{limits: limits, byKey: map[Key]*Place[L]{}}
}

// IsFull reports whether the graph has outgrown its size. It then lacks places, and proves nothing.
func (g *Graph[L]) IsFull() bool { return g.limits.Size <= 0 }

// Grow raises the limit on the graph's size.
func (g *Graph[L]) Grow(size int) { g.limits.Size += size }

// StartPass begins a pass over the function.
func (g *Graph[L]) StartPass() {
	g.outdated = false
	for _, root := range g.roots {
		root.scanned = false
	}
}

// IsOutdated reports whether this pass has stored something where a read had already looked.
func (g *Graph[L]) IsOutdated() bool { return g.outdated }

// Roots returns the roots, oldest first.
func (g *Graph[L]) Roots() Set[L] { return g.roots }

// Truncated returns the places that have a part [Beyond].
func (g *Graph[L]) Truncated() Set[L] { return g.truncated }

// Lookup returns the root with a key, or nil.
func (g *Graph[L]) Lookup(key Key) *Place[L] { return g.byKey[key] }

// Root returns the root with a key, and makes it if need be.
func (g *Graph[L]) Root(key Key, owner *ssa.Function) *Place[L] {
	p := g.byKey[key]
	if p == nil {
		p = g.NewRoot(key, owner)
		g.byKey[key] = p
	}
	return p
}

// NewRoot makes a root that its key does not find: the client remembers it from pass to pass.
func (g *Graph[L]) NewRoot(key Key, owner *ssa.Function) *Place[L] {
	p := &Place[L]{id: g.places, key: key, owner: owner, step: key.Name}
	p.root, g.roots = p, append(g.roots, p)
	g.places++
	return p
}

// Child returns a part of p, and makes it if need be.
func (g *Graph[L]) Child(p *Place[L], step string) *Place[L] {
	if child := p.Find(step); child != nil {
		return child
	}
	g.limits.Size--
	child := &Place[L]{id: g.places, parent: p, root: p.root, step: step, depth: p.depth + 1}
	g.places++
	p.children = append(p.children, child)
	if step == Beyond {
		g.truncated = append(g.truncated, p)
	}
	if len(p.children) == many {
		p.byStep = map[string]*Place[L]{}
		for _, sibling := range p.children {
			p.byStep[sibling.step] = sibling
		}
	} else if p.byStep != nil {
		p.byStep[step] = child
	}
	return child
}

// part is Child, within the limit on depth.
func (g *Graph[L]) part(p *Place[L], step string) *Place[L] {
	switch {
	case p.step == Beyond:
		return p
	case p.depth >= g.limits.Depth && step != Uses || p.depth > g.limits.Depth:
		return g.Child(p, Beyond)
	}
	return g.Child(p, step)
}

// Load returns what reading the addresses gives. An address that nothing
// here has written stands for its unknown content.
func (g *Graph[L]) Load(addresses Set[L]) Set[L] {
	if len(addresses) == 0 {
		return nil
	}
	if len(addresses) == 1 && len(addresses[0].holds) == 0 {
		addresses[0].read = true
		return addresses
	}
	var found Set[L]
	var seen Visited[L]
	for i, pending := 0, slices.Clip(addresses); i < len(pending); i++ {
		p := pending[i]
		if !seen.Add(p) {
			continue
		}
		p.read = true
		if len(p.holds) == 0 || p.IsShared() {
			found = append(found, p)
		}
		if !p.IsShared() || i < len(addresses) {
			pending = append(pending, p.holds...)
		}
	}
	return found
}

// Fields returns the addresses from which one step of each object is read.
// A field of a copied struct is the original's, until the copy's own is written. What lies too deep has no address.
func (g *Graph[L]) Fields(objects Set[L], step string) Set[L] {
	var found Set[L]
	var seen Visited[L]
	for pending := slices.Clip(objects); len(pending) > 0 && !g.IsFull(); pending = pending[1:] {
		p := pending[0]
		child := g.part(p, step)
		if child.step != step {
			continue
		}
		child.read = true
		if original := p.Find(Copy); original != nil && !child.written && seen.Add(p) {
			pending = append(pending, original.holds...)
		} else {
			found = append(found, child)
		}
	}
	return found.Distinct()
}

// LoadField returns what one step of each object holds.
func (g *Graph[L]) LoadField(objects Set[L], step string) Set[L] {
	return g.Load(g.Fields(objects, step))
}

// Slots returns the addresses to which one step of each object is written.
func (g *Graph[L]) Slots(objects Set[L], step string) Set[L] {
	var found Set[L]
	for _, p := range objects {
		if !g.IsFull() {
			found = append(found, g.part(p, step))
		}
	}
	return found
}

// Scan notes that all that lies below p's root has been read.
func (g *Graph[L]) Scan(p *Place[L]) { p.root.scanned = true }

// repeatsPerEdge is how many stores that change nothing are charged as one edge. In a loop
// over a tree, each of n statements may store every node in every other once more.
const repeatsPerEdge = 64

// Store records that each address may hold each value.
func (g *Graph[L]) Store(addresses, values Set[L]) {
	for _, address := range addresses {
		for _, value := range values {
			isNew := value != address && address.admit(value)
			if g.stores++; isNew || g.stores%repeatsPerEdge == 0 {
				g.limits.Size--
			}
			if g.IsFull() {
				return
			}
			if !isNew {
				continue
			}
			address.holds, value.heldBy = append(address.holds, value), append(value.heldBy, address)
			g.outdated = g.outdated || address.read || address.root.scanned
			for p := address; p != nil; p = p.parent {
				p.written = true
			}
		}
	}
}

// admit reports whether p does not hold a value yet, and expects it to be stored.
func (p *Place[L]) admit(value *Place[L]) bool {
	if len(p.holds) < many {
		return !p.holds.Has(value)
	}
	if p.held.bits == nil {
		for _, earlier := range p.holds {
			p.held.Add(earlier)
		}
	}
	return p.held.Add(value)
}
