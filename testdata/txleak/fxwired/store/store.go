package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type Carts struct{}

func New() *Carts { return &Carts{} }

func (*Carts) Empty(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, "DELETE FROM carts")
	return err
}

func (*Carts) Close(ctx context.Context, tx pgx.Tx) error { return tx.Commit(ctx) }
