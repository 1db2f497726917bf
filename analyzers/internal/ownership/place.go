package ownership

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Place is an object or a part of one, as one function sees it: a root, such
// as a parameter or a call's result, and a path of fields below it.
type Place struct {
	parent *Place
	root   *Place
	step   string // from the parent; for a global's root, its name
	depth  int
	budget *budget // of its function

	origin origin          // of the root
	index  int             // of a parameter
	made   ssa.Instruction // where a root comes to be; nil for a parameter or a global
	owner  *ssa.Function   // that a root belongs to

	kind     model.Kind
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

// Steps that are no field's name.
const (
	stepElement = "[]"     // of a slice, array, map or channel
	stepCopy    = "="      // the struct that this one was copied from
	stepUses    = "~"      // something that it may use, and never ends
	stepEnds    = "!"      // something that calling this closure may end or ping
	stepValue   = "#"      // with a key's type: a context's value
	stepAtomic  = "Load()" // what an atomic.Pointer or Value holds
	stepView    = "Conn()" // the connection underneath
	stepTx      = "Tx()"   // a batch's transaction
)

// Kind returns what sort of resource the place is known to be, or 0.
func (p *Place) Kind() model.Kind { return p.kind }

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
		return isAncestor(root.owner, fn)
	}
}

// IsVisibleIn reports whether p is a global or belongs to fn or a function around it, and not to a literal within.
func (p *Place) IsVisibleIn(fn *ssa.Function) bool {
	return p.root.owner == nil || ssautil.Encloses(p.root.owner, fn)
}

func isAncestor(outer, inner *ssa.Function) bool {
	return outer != inner && ssautil.Encloses(outer, inner)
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
		p.budget.left--
		child = &Place{budget: p.budget, parent: p, root: p.root, step: step, depth: p.depth + 1}
		p.children = append(p.children, child)
	}
	return child
}

// StandsForMany reports whether p may be a different object each time that it is read.
func (p *Place) StandsForMany() bool {
	if made := p.root.made; made != nil && ssautil.InLoop(made) {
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

// Lacks reports whether p is an object made here in which nothing has set the field.
func (p *Place) Lacks(field string) bool {
	return p.root.origin == local && p.find(stepCopy) == nil && (p.find(field) == nil || !p.find(field).written)
}

// IsOpaque reports whether the function cannot tell what p holds.
func (p *Place) IsOpaque() bool { return p.root.origin != local }

// FromContext reports whether p is a value taken from a context.
func (p *Place) FromContext() bool {
	for ; p != nil; p = p.parent {
		if strings.HasPrefix(p.step, stepValue) {
			return true
		}
	}
	return false
}
