// Package cancel is a use case. It knows the database only by its ports.
package cancel

import (
	"context"
	"errors"
)

// ErrShipped means that it is too late.
var ErrShipped = errors.New("already shipped")

// Orders is the port to the repository.
type Orders interface {
	Lock(ctx context.Context, id string) (order Locked, shipped bool, err error)
}

// Locked is an order that nobody else can change, until it is deleted or unlocked.
type Locked interface {
	Delete(ctx context.Context) error
	Unlock(ctx context.Context)
}

// Order cancels an order that is still in the house.
func Order(ctx context.Context, orders Orders, id string) error {
	order, shipped, err := orders.Lock(ctx, id)
	if err != nil {
		return err
	}
	if shipped {
		return ErrShipped
	}
	defer order.Unlock(ctx)
	return order.Delete(ctx)
}
