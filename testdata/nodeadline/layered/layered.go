package layered

import (
	"context"
	"time"

	"example.com/testdata/layers/port"
)

// counter is the consumer's own view of the repository.
type counter interface {
	Count(ctx context.Context) (int, error)
}

type Report struct{ orders counter }

func New(orders port.Orders) *Report { return &Report{orders} }

func (r *Report) Unbounded() (int, error) {
	return r.orders.Count(context.Background()) // want `r.orders.Count has a context with no deadline, .* \(see postgres/orders.go:\d+\)`
}

func (r *Report) Bounded() (int, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return r.orders.Count(ctx)
}

type limited struct{ next port.Orders }

func (l limited) Total(ctx context.Context) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return l.next.Count(ctx)
}

type totaller interface {
	Total(ctx context.Context) (int, error)
}

func Limit(next port.Orders) totaller { return limited{next} }

func BoundedByDecorator(orders totaller) (int, error) { return orders.Total(context.Background()) }

func Begins(db port.Database) (port.Work, error) {
	return db.Begin(context.Background()) // want `db.Begin has a context with no deadline`
}
