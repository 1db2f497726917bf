// Package heap is the points-to graph of one function. It knows no resource:
// what its client learns of a place goes into the place's label.
//
// A place is an access path: a root, such as a parameter or a call's result, and
// the fields below it. The graph is field-sensitive and flow-insensitive: a store
// adds to what an address may hold, and never replaces it. All the elements of a
// collection are one place, and so are the objects that a loop makes at one instruction.
package heap

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Place is an object or a part of one. Only its [Graph] changes it.
type Place[L any] struct {
	Label L

	id           int
	parent, root *Place[L]
	step         string // from the parent; for a global's root, its name
	depth        int

	key   Key // of a root
	owner *ssa.Function

	children []*Place[L]
	byStep   map[string]*Place[L] // the children, once they are many
	holds    Set[L]
	held     Visited[L] // the same, once they are many
	heldBy   Set[L]
	written  bool // something is stored at or below it
	read     bool
	scanned  bool // a root: all that it holds has been read
}

// An Origin is where a root comes from.
type Origin uint8

// The origins.
const (
	Local     Origin = iota // made here or by a callee, so all its contents are known
	Parameter               // the caller's
	Global
	Opaque // from code that is not followed
)

// The steps that are no field's name.
const (
	Element = "[]" // of a slice, array, map or channel
	Copy    = "="  // the struct that this one was copied from
	Uses    = "~"  // something that it may use, and never ends
	Ends    = "!"  // something that calling this closure may end or ping
	Beyond  = "*"  // the parts that a limit keeps from being followed
)

// ID tells p from the other places of its graph.
func (p *Place[L]) ID() int { return p.id }

// Parent returns the place that p is a part of, or nil for a root.
func (p *Place[L]) Parent() *Place[L] { return p.parent }

// Root returns the root that p lies below, or p.
func (p *Place[L]) Root() *Place[L] { return p.root }

// Step returns the name of the field or global that p is, or "".
func (p *Place[L]) Step() string { return p.step }

// Origin returns where p's root comes from.
func (p *Place[L]) Origin() Origin { return p.root.key.Origin }

// Index returns the position of the parameter that is p's root.
func (p *Place[L]) Index() int { return p.root.key.Index }

// Made returns the instruction that makes p's root anew each time it runs, or nil.
func (p *Place[L]) Made() ssa.Instruction { return p.root.key.Instr }

// Owner returns the function that p's root belongs to; nil for a global.
func (p *Place[L]) Owner() *ssa.Function { return p.root.owner }

// Children returns the parts of p that the function mentions.
func (p *Place[L]) Children() Set[L] { return p.children }

// Holds returns what may be stored at p.
func (p *Place[L]) Holds() Set[L] { return p.holds }

// HeldBy returns where p may be stored.
func (p *Place[L]) HeldBy() Set[L] { return p.heldBy }

// IsWritten reports whether something is stored at or below p.
func (p *Place[L]) IsWritten() bool { return p.written }

// Find returns a part of p, or nil if the function never mentions it.
func (p *Place[L]) Find(step string) *Place[L] {
	if p.byStep != nil {
		return p.byStep[step]
	}
	for _, child := range p.children {
		if child.step == step {
			return child
		}
	}
	return nil
}

// Path returns the steps from the root to p, each after a dot.
func (p *Place[L]) Path() string {
	var steps []string
	for ; p.parent != nil; p = p.parent {
		steps = append(steps, "."+p.step)
	}
	slices.Reverse(steps)
	return strings.Join(steps, "")
}

// IsParameter reports whether p is a parameter itself, and no part of one.
func (p *Place[L]) IsParameter() bool { return p.parent == nil && p.Origin() == Parameter }

// IsShared reports whether the caller can name p too.
func (p *Place[L]) IsShared() bool { return p.Origin() == Parameter || p.Origin() == Global }

// IsGlobal reports whether p is a package-level variable or lies below one.
func (p *Place[L]) IsGlobal() bool { return p.Origin() == Global }

// IsOpaque reports whether the function cannot tell what p holds.
func (p *Place[L]) IsOpaque() bool { return p.Origin() != Local }

// IsElement reports whether p is any element of a collection, or lies below one.
func (p *Place[L]) IsElement() bool { return p != nil && (p.step == Element || p.parent.IsElement()) }

// IsInCollection reports whether a store at p adds to a collection.
func (p *Place[L]) IsInCollection() bool {
	return p.step == Element || p.step == Copy && p.parent.step == Element
}

// StandsForMany reports whether p may be a different object each time that it is read.
func (p *Place[L]) StandsForMany() bool {
	return p.Made() != nil && ssautil.InLoop(p.Made()) || p.IsElement()
}

// Lacks reports whether p is an object made here in which nothing has set the field.
func (p *Place[L]) Lacks(field string) bool {
	return !p.IsOpaque() && p.Find(Copy) == nil && (p.Find(field) == nil || !p.Find(field).written)
}

// Outlives reports whether p exists beyond one call of fn: in a global, in fn's
// receiver, or in a variable that fn captures.
func (p *Place[L]) Outlives(fn *ssa.Function) bool {
	switch p.Origin() {
	case Global:
		return true
	case Parameter:
		return p.Owner() != fn || p.Index() == 0 && fn.Signature.Recv() != nil
	}
	return p.Owner() != fn && ssautil.Encloses(p.Owner(), fn)
}

// IsVisibleIn reports whether p is a global or belongs to fn or a function around it, and not to a literal within.
func (p *Place[L]) IsVisibleIn(fn *ssa.Function) bool {
	return p.Owner() == nil || ssautil.Encloses(p.Owner(), fn)
}
