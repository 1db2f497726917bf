package inslice

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func open(ctx context.Context, pool *pgxpool.Pool) ([]pgx.Rows, error) {
	rows, err := pool.Query(ctx, "SELECT 1")
	if err != nil {
		return nil, err
	}
	return []pgx.Rows{rows}, nil
}

func halfRead(ctx context.Context, pool *pgxpool.Pool) error {
	sets, err := open(ctx, pool) // want `the rows in sets are not closed`
	if err != nil {
		return err
	}
	for _, rows := range sets {
		if rows.Next() {
			return nil
		}
	}
	return pgx.ErrNoRows
}

func closedInALoop(ctx context.Context, pool *pgxpool.Pool) error {
	sets, err := open(ctx, pool)
	if err != nil {
		return err
	}
	defer func() {
		for _, rows := range sets {
			rows.Close()
		}
	}()
	if sets[0].Next() {
		return nil
	}
	return pgx.ErrNoRows
}

func drained(ctx context.Context, pool *pgxpool.Pool) error {
	sets, err := open(ctx, pool)
	if err != nil {
		return err
	}
	for _, rows := range sets {
		for rows.Next() {
			var n int
			if err := rows.Scan(&n); err != nil {
				return err
			}
		}
	}
	return nil
}

func drain(rows pgx.Rows) {
	for rows.Next() {
	}
}

func peekedThenDrained(ctx context.Context, pool *pgxpool.Pool) error {
	sets, err := open(ctx, pool)
	if err != nil {
		return err
	}
	for _, rows := range sets {
		rows.Next()
	}
	for _, rows := range sets {
		drain(rows)
	}
	return nil
}
