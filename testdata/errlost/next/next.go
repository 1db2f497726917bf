package next

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Missing(ctx context.Context, pool *pgxpool.Pool, id *int) error {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	defer rows.Close()
	return rows.Scan(id) // want `rows.Scan reads the rows from line \d+ before any call of Next`
}

func scan(row pgx.Row, id *int) error { return row.Scan(id) }

func InACallee(ctx context.Context, pool *pgxpool.Pool, id *int) error {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	defer rows.Close()
	return scan(rows, id) // want `before any call of Next`
}

func advance(rows pgx.Rows) bool { return rows.Next() }

func AdvancedByACallee(ctx context.Context, pool *pgxpool.Pool, id *int) error {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	defer rows.Close()
	if !advance(rows) {
		return rows.Err()
	}
	return scan(rows, id)
}

func first(ctx context.Context, pool *pgxpool.Pool) (pgx.Rows, error) {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	if !rows.Next() {
		return nil, errors.Join(pgx.ErrNoRows, rows.Err())
	}
	return rows, nil
}

func ComesAdvanced(ctx context.Context, pool *pgxpool.Pool, id *int) error {
	rows, err := first(ctx, pool)
	if err != nil {
		return err
	}
	defer rows.Close()
	return rows.Scan(id)
}

func AdvancedByUnknownCode(ctx context.Context, pool *pgxpool.Pool, seek func(pgx.Rows), id *int) error {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	defer rows.Close()
	seek(rows)
	return rows.Scan(id)
}

func Collected(ctx context.Context, pool *pgxpool.Pool) ([]int, error) {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (id int, err error) {
		err = row.Scan(&id)
		return id, err
	})
}
