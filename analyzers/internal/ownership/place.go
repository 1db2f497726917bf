package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// A Place is an object or a part of one, as one function sees it: a root, such
// as a parameter or a call's result, and a path of fields below it.
type Place struct {
	parent *Place
	root   *Place
	step   string // from the parent; for a global's root, its name
	depth  int

	origin origin          // of the root
	index  int             // of a parameter
	made   ssa.Instruction // where a root comes to be; nil for a parameter or a global
	owner  *ssa.Function   // that a root belongs to

	kind     pgxapi.Kind
	resource *Resource // if it is obtained in this function
	boxed    []string  // its types, where it was put in an interface
	callable *callable

	children []*Place
	holds    Set
	heldBy   Set
	written  bool // something is stored at or below it
	read     bool // in this pass
	scanned  bool // a root: all that it holds was read in this pass
}

type origin uint8

const (
	local     origin = iota // made here or by a callee, so all its contents are known
	parameter               // the caller's
	global
	opaque // from code that is not followed
)

// Steps that are no field's name.
const (
	stepElement = "[]"     // of a slice, array, map or channel
	stepCopy    = "="      // the struct that this one was copied from
	stepUses    = "~"      // something that it may use, and never ends
	stepEnds    = "!"      // something that calling this closure may end or ping
	stepValue   = "#"      // with a key's type: a context's value
	stepView    = "Conn()" // the connection underneath
	stepTx      = "Tx()"   // a batch's transaction
)

// maxDepth bounds a path of fields; what lies deeper is out of sight.
const maxDepth = 8

// Kind returns what sort of resource the place is known to be, or 0.
func (p *Place) Kind() pgxapi.Kind { return p.kind }

// Resource returns the resource at p if this function obtained it, or nil.
func (p *Place) Resource() *Resource { return p.resource }

// Made returns the instruction that makes p's root anew each time it runs, or nil.
func (p *Place) Made() ssa.Instruction { return p.root.made }

// Field returns the name of the field or global that p is, or "".
func (p *Place) Field() string { return p.step }

// Outlives reports whether p exists beyond one call of fn: in a global, in fn's
// receiver, or in a variable that fn captures.
func (p *Place) Outlives(fn *ssa.Function) bool {
	switch root := p.root; root.origin {
	case global:
		return true
	case parameter:
		return root.owner != fn || root.index == 0 && fn.Signature.Recv() != nil
	default:
		return root.owner != fn && root.owner != nil && isAncestor(root.owner, fn)
	}
}

func isAncestor(outer, inner *ssa.Function) bool {
	for fn := inner.Parent(); fn != nil; fn = fn.Parent() {
		if fn == outer {
			return true
		}
	}
	return false
}

func (p *Place) find(step string) *Place {
	for _, child := range p.children {
		if child.step == step {
			return child
		}
	}
	return nil
}

func (p *Place) child(step string) *Place {
	child := p.find(step)
	if child == nil {
		child = &Place{parent: p, root: p.root, step: step, depth: p.depth + 1}
		p.children = append(p.children, child)
	}
	return child
}

// standsForMany reports whether p may be a different object each time that it is read.
func (p *Place) standsForMany() bool {
	if made := p.root.made; made != nil && code.InLoop(made) {
		return true
	}
	return p.IsElement()
}

// IsElement reports whether p is any element of a collection, or lies below one.
func (p *Place) IsElement() bool {
	for ; p != nil; p = p.parent {
		if p.step == stepElement {
			return true
		}
	}
	return false
}

// isShared reports whether the caller can name p too.
func (p *Place) isShared() bool { return p.root.origin == parameter || p.root.origin == global }

// A Set is the places that a value may be. It is never changed in place.
type Set []*Place

// Has reports whether p is in the set.
func (s Set) Has(p *Place) bool { return slices.Contains(s, p) }

// Meets reports whether the sets share a place.
func (s Set) Meets(other Set) bool { return slices.ContainsFunc(s, other.Has) }

// Only returns the set's one place, or nil.
func (s Set) Only() *Place {
	if len(s) != 1 {
		return nil
	}
	return s[0]
}

// where returns the places that pass a test.
func (s Set) where(test func(*Place) bool) Set {
	if !slices.ContainsFunc(s, func(p *Place) bool { return !test(p) }) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), func(p *Place) bool { return !test(p) })
}

// local returns the places that hold something and whose contents are all known.
func (s Set) local() Set {
	return s.where(func(p *Place) bool { return p.root.origin == local && p.written })
}

func (s Set) union(other Set) Set {
	if len(s) == 0 {
		return other
	}
	s = slices.Clip(s)
	for _, p := range other {
		if !s.Has(p) {
			s = append(s, p)
		}
	}
	return s
}

// contents returns what reading the addresses gives. An address that nothing
// here has written stands for its unknown content.
func contents(addresses Set) Set {
	if len(addresses) == 1 && len(addresses[0].holds) == 0 {
		addresses[0].read = true
		return addresses
	}
	var found Set
	var seen map[*Place]bool
	for pending := slices.Clip(addresses); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if seen[p] {
			continue
		}
		if seen == nil {
			seen = map[*Place]bool{}
		}
		seen[p], p.read = true, true
		if len(p.holds) == 0 || p.isShared() {
			found = append(found, p)
		}
		if !p.isShared() || addresses.Has(p) {
			pending = append(pending, p.holds...)
		}
	}
	return found
}

// fields returns the addresses from which one step of each object is read.
func fields(objects Set, step string) Set {
	var found Set
	var copied Set
	for pending := slices.Clip(objects); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if p.depth >= maxDepth {
			continue
		}
		child := p.child(step)
		child.read = true
		if original := p.find(stepCopy); original != nil && !child.written && !copied.Has(p) {
			copied = append(copied, p)
			pending = append(pending, original.holds...)
			continue
		}
		found = found.union(Set{child})
	}
	return found
}

// slots returns the addresses to which one step of each object is written.
func slots(objects Set, step string) Set {
	var found Set
	for _, p := range objects {
		if p.depth < maxDepth {
			found = append(found, p.child(step))
		}
	}
	return found
}

// link records that an address holds values, and reports whether that outdates an earlier read.
func link(address *Place, values Set) (outdates bool) {
	for _, value := range values {
		if value == address || address.alreadyHolds(value) {
			continue
		}
		address.holds = append(address.holds, value)
		value.heldBy = append(value.heldBy, address)
		outdates = outdates || address.read || address.root.scanned
		for p := address; p != nil; p = p.parent {
			p.written = true
		}
	}
	return outdates
}

func (p *Place) alreadyHolds(value *Place) bool {
	if len(p.holds) < len(value.heldBy) {
		return p.holds.Has(value)
	}
	return value.heldBy.Has(p)
}

// reach visits each place that starts hold, at any depth, themselves included.
// With uses it also follows what they merely use.
func reach(starts Set, uses bool, visit func(*Place)) {
	seen := map[*Place]bool{}
	for pending := slices.Clip(starts); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if seen[p] || p.step == stepUses && !uses {
			continue
		}
		seen[p] = true
		visit(p)
		pending = append(append(pending, p.holds...), p.children...)
	}
}

// holders returns the places from which p can be reached, p included.
func holders(p *Place, uses bool) map[*Place]bool {
	found := map[*Place]bool{}
	for pending := (Set{p}); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if p == nil || found[p] || p.step == stepUses && !uses {
			continue
		}
		found[p] = true
		pending = append(append(pending, p.heldBy...), p.parent)
	}
	return found
}

// Users returns a test of whether a set may hold or use p, at any depth.
func (p *Place) Users() func(Set) bool {
	users := holders(p, true)
	return func(s Set) bool { return s.within(users) }
}

func (s Set) within(places map[*Place]bool) bool {
	return slices.ContainsFunc(s, func(p *Place) bool { return places[p] })
}

// Lacks reports whether p is an object made here in which nothing has set the field.
func (p *Place) Lacks(field string) bool {
	return p.root.origin == local && p.find(stepCopy) == nil && (p.find(field) == nil || !p.find(field).written)
}

// IsOpaque reports whether the function cannot tell what p holds.
func (p *Place) IsOpaque() bool { return p.root.origin != local }
