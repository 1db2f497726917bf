package effects

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// view returns another face of some resources. It lies below them, so whoever has it does not hold them.
func (b *builder) view(op model.Op, of Set) Set {
	if op.Handle {
		return b.graph.Slots(of, stepHandle)
	}
	return b.graph.Slots(of, stepView)
}

// IsView reports whether a place is another face of a resource, as the DB on a pool is.
func IsView(p *Place) bool { return p.Step() == stepView }

// moveToLender puts an effect on a view where it really is: on the resource that lent the view.
// Closing the connection underneath does not give a slot back to the pool.
func (e *Effect) moveToLender() {
	for p := e.On.Only(); p != nil && e.Verb.IsOnResource() && (p.Step() == stepView || p.Step() == stepHandle); p = p.Parent() {
		lender := p.Parent()
		if e.Verb.Ends() && !lender.Label.Kind.Has(model.OwnsConnection) {
			return
		}
		e.On, e.Kind = Set{lender}, lender.Label.Kind
		e.Beneath = e.Beneath || p.Step() == stepView && !e.Kind.Is(model.With(model.OwnsConnection)|model.With(model.LongLived))
	}
}

// original sees through the variable that holds a view by value:
//
//	objects := tx.LargeObjects()
func original(places Set) Set {
	if p := places.Only(); p != nil && p.Find(heap.Copy) != nil && len(p.Find(heap.Copy).Holds()) > 0 {
		return p.Find(heap.Copy).Holds()
	}
	return places
}
