package main

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func retry[T any](attempt func() (T, error)) (value T, err error) {
	for range 3 {
		if value, err = attempt(); err == nil {
			break
		}
	}
	return value, err
}

func open(ctx context.Context) (*pgxpool.Pool, error) {
	return retry(func() (*pgxpool.Pool, error) { return pgxpool.New(ctx, os.Getenv("DATABASE_URL")) })
}

func closed(ctx context.Context) {
	pool, err := open(ctx)
	if err != nil {
		return
	}
	defer pool.Close()
	pool.Exec(ctx, "SELECT 1")
}

func left(ctx context.Context) {
	pool, err := open(ctx) // want `the pool from open is never closed`
	if err != nil {
		return
	}
	pool.Exec(ctx, "SELECT 1")
}

func main() {
	closed(context.Background())
	left(context.Background())
}
