// Package port has the interfaces of a correct service in layers. The cases of several rules are its use cases:
// they import this package, and none of those that implement it.
package port

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Orders is a repository that is given its transaction.
type Orders interface {
	Save(ctx context.Context, tx pgx.Tx, id int64) error
	// Settle saves, and then ends the transaction.
	Settle(ctx context.Context, tx pgx.Tx, id int64) error
	Count(ctx context.Context) (int, error)
	List(ctx context.Context) (pgx.Rows, error)
}

type Accounts interface {
	Add(ctx context.Context, id, amount int64) error
}

// Stores are on the pool in a Database, and on the transaction in a Work.
type Stores interface {
	Accounts() Accounts
}

type Work interface {
	Stores
	Commit(ctx context.Context) error
	Rollback(ctx context.Context) error
}

type Database interface {
	Stores
	Begin(ctx context.Context) (Work, error)
}

// Manager runs fn with the transaction in its context, where Events look for it.
type Manager interface {
	InTx(ctx context.Context, fn func(context.Context) error) error
}

type Events interface {
	Append(ctx context.Context, text string) error
}

type Rates interface {
	Quote(ctx context.Context, currency string) error
}

// Atomically runs fn in a unit of work.
func Atomically[T any](ctx context.Context, db Database, fn func(context.Context, Stores) (T, error)) (T, error) {
	var zero T
	work, err := db.Begin(ctx)
	if err != nil {
		return zero, err
	}
	defer work.Rollback(ctx)
	result, err := fn(ctx, work)
	if err != nil {
		return zero, err
	}
	return result, work.Commit(ctx)
}
