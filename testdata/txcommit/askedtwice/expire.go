package askedtwice

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Expire(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	rows, err := tx.Query(ctx, "UPDATE carts SET expired = true RETURNING id")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
	}
	if rows.Err() != nil {
		return rows.Err()
	}
	return tx.Commit(ctx)
}
