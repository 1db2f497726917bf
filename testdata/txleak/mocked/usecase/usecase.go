package usecase

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Carts interface {
	Discard(ctx context.Context, tx pgx.Tx, cart int64) error
}

// The real implementation does not end the transaction. The doubles might, and do not count.
func Run(ctx context.Context, pool *pgxpool.Pool, carts Carts) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back .* \(see store/store.go:\d+\)`
	if err != nil {
		return err
	}
	return carts.Discard(ctx, tx, 1)
}
