package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type Writer struct{}

func (Writer) Save(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, "DELETE FROM carts")
	return err
}

type Committer struct{}

func (Committer) Save(ctx context.Context, tx pgx.Tx) error { return tx.Commit(ctx) }
