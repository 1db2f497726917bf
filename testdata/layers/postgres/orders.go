package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Orders struct{ Pool *pgxpool.Pool }

func (o *Orders) Save(ctx context.Context, tx pgx.Tx, id int64) error {
	_, err := tx.Exec(ctx, "INSERT INTO orders VALUES ($1)", id)
	return err
}

func (o *Orders) Settle(ctx context.Context, tx pgx.Tx, id int64) error {
	defer tx.Rollback(ctx)
	if err := o.Save(ctx, tx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (o *Orders) Count(ctx context.Context) (n int, err error) {
	if err := o.Pool.QueryRow(ctx, "SELECT count(*) FROM orders").Scan(&n); err != nil {
		return 0, fmt.Errorf("counting: %w", err)
	}
	return n, nil
}

func (o *Orders) List(ctx context.Context) (pgx.Rows, error) {
	return o.Pool.Query(ctx, "SELECT id FROM orders")
}
