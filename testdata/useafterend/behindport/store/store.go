package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type Carts struct{}

func (Carts) Remove(ctx context.Context, tx pgx.Tx, cart string) error {
	_, err := tx.Exec(ctx, "DELETE FROM carts WHERE id = $1", cart)
	return err
}

func (Carts) Checkout(ctx context.Context, tx pgx.Tx, _ string) error { return tx.Commit(ctx) }
