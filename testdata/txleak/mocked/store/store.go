package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type Carts struct{}

func (Carts) Discard(ctx context.Context, tx pgx.Tx, cart int64) error {
	_, err := tx.Exec(ctx, "DELETE FROM carts WHERE id = $1", cart)
	return err
}
