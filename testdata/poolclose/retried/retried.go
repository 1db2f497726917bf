package retried

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func withRetry[T any](attempt func() (T, error)) (value T, err error) {
	for range 3 {
		if value, err = attempt(); err == nil {
			break
		}
	}
	return value, err
}

func open(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	return withRetry(func() (*pgxpool.Pool, error) { return pgxpool.New(ctx, dsn) })
}

func closes(ctx context.Context, dsn string) error {
	pool, err := open(ctx, dsn)
	if err != nil {
		return err
	}
	defer pool.Close()
	return pool.Ping(ctx)
}

func drops(ctx context.Context, dsn string) error {
	pool, err := open(ctx, dsn) // want `the pool from open is never closed`
	if err != nil {
		return err
	}
	return pool.Ping(ctx)
}

func closesOnTheSpot(ctx context.Context, dsn string) error {
	pool, err := withRetry(func() (*pgxpool.Pool, error) { return pgxpool.New(ctx, dsn) })
	if err != nil {
		return err
	}
	defer pool.Close()
	return pool.Ping(ctx)
}
