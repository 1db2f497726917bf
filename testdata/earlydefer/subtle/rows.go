package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func accounts(ctx context.Context, pool *pgxpool.Pool) (pgx.Rows, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return nil, err
	}
	return rows, nil
}

func RowsFromWrapper(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := accounts(ctx, pool)
	defer rows.Close() // want `this defer comes before the error of accounts is checked`
	if err != nil {
		return err
	}
	return rows.Err()
}

func passedThrough(ctx context.Context, pool *pgxpool.Pool) (pgx.Rows, error) {
	return pool.Query(ctx, "SELECT id FROM accounts")
}

func RowsPassedThrough(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := passedThrough(ctx, pool)
	defer rows.Close()
	if err != nil {
		return err
	}
	return rows.Err()
}

func release(conn *pgxpool.Conn) {
	if conn != nil {
		conn.Release()
	}
}

func NilSafeHelper(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	defer release(conn)
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}
