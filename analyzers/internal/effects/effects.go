// Package effects evaluates one declaration, with its function literals, over a points-to graph.
//
// It finds which places each value may be, and what each instruction may do to them, itself or
// through any callee: a library by its row of the model, other code by its summary. None of that
// depends on the path. The function is gone over until nothing changes, and the result is a [Body].
package effects

import (
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/internal/moduleview"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Place is one of the points-to graph, with this package's label.
type Place = heap.Place[Label]

// A Set holds places.
type Set = heap.Set[Label]

// A Region is a part of the graph.
type Region = heap.Region[Label]

// A Label is what is known of the object at a place.
type Label struct {
	Kind     model.Kind
	Resource *Resource // if this function obtained it
	Types    []string  // that it has, where it was put in an interface
	Func     *Func     // if it is a func value

	holder moduleview.Holder // the field or global that it is read from, if it is a port and is passed on
}

// A Func is what a func value does when it is called.
type Func struct {
	Effects list.Of[Effect]
	Fills   Set // of an option: stands for its argument, and holds what it stores there

	held     *Place        // of an iterator: the pool of which it has a connection while it yields
	literal  *ssa.Function // of this declaration
	declared *types.Func
	bound    bool // declared is a method, with this receiver
	receiver Set
}

// The steps that stand for what a library keeps.
const (
	stepValue  = "#"        // with a key's type: a context's value
	stepAtomic = "Load()"   // what an atomic.Pointer or Value holds
	stepView   = "Conn()"   // the connection underneath
	stepHandle = "Handle()" // what works on a resource, and ends with it
	stepTx     = "Tx()"     // a batch's transaction
)

// IsFromContext reports whether p is a value taken from a context.
func IsFromContext(p *Place) bool {
	return ContextKey(p) != ""
}

// ContextKey returns the key under which p, or what it is a part of, lies in a context; or "".
func ContextKey(p *Place) string {
	for ; p != nil; p = p.Parent() {
		if IsContextStep(p.Step()) {
			return p.Step()
		}
	}
	return ""
}

// An Effect is one thing that an instruction may do, itself or through any callee.
type Effect struct {
	summary.Action

	On      Set
	Within  Set             // for a call in a transaction, what that was begun on
	Held    *Place          // rows or a connection that are still open by then; their pool, if a callee has obtained them
	Args    []Set           // of a call of unknown code, without the receiver
	Results []*Place        // of a call through a port: what stands for each until it is followed; nil for none
	Route   route.Route     // from Instr to where it happens
	Context ssa.Value       // that bounds it, if known
	Text    ssa.Value       // of a statement, while that is not constant
	Instr   ssa.Instruction // the innermost one in this declaration
	// Conditional means that the site's transitions say what it does on which path.
	Conditional bool
}

// Target returns the one place that the effect is surely on, or nil.
func (e Effect) Target() *Place {
	if e.Ambiguous {
		return nil
	}
	return e.On.Only()
}

// A Resource is a pool, connection, transaction, rows, batch or cancel func in one function.
type Resource struct {
	summary.Obligation

	Kind   model.Kind
	Place  *Place
	At     ssa.Instruction // that obtains it; nil if it is borrowed
	Named  ssa.Instruction // where a finding about it belongs
	Body   *ssa.Function   // the callback that it is lent to, if At runs one
	From   Set             // the pool, connection, transaction or batch that it came from
	Config *Place          // that a pool is made from, if that says which database it reaches
	Direct bool            // At calls a library, not a wrapper
}

// IsBorrowed reports whether the function was given the resource.
func (r *Resource) IsBorrowed() bool { return r.At == nil }

// IsSavepoint reports whether the resource is a transaction within another.
func (r *Resource) IsSavepoint() bool {
	return r.Kind.Has(model.Transactional) && r.From.Any(Is(r.Kind)) && !r.From.Any(Is(model.With(model.LongLived)))
}

// Source returns the one of some queriers that is used when there is no transaction to join; or nil.
func Source(queriers Set) *Place {
	if len(queriers) > 1 {
		queriers = queriers.Without(func(p *Place) bool { return IsFromContext(p) || p.Label.Kind.Is(model.Session) })
	}
	return queriers.Only()
}

// Is returns the test of whether a place is of one of the kinds.
func Is(kinds model.Kind) func(*Place) bool {
	return func(p *Place) bool { return p.Label.Kind.Is(kinds) }
}

// kindOf returns the kind that all the places share, or 0.
func kindOf(places Set) model.Kind {
	if len(places) == 0 || places.Any(func(p *Place) bool { return p.Label.Kind != places[0].Label.Kind }) {
		return 0
	}
	return places[0].Label.Kind
}
