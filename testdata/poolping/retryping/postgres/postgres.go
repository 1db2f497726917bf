package postgres

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolping/retryping/retry"
)

func NewPool(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	pool, err := pgxpool.New(ctx, dsn)
	if err != nil {
		return nil, err
	}
	if err := retry.Do(5, func() error { return pool.Ping(ctx) }); err != nil {
		pool.Close()
		return nil, err
	}
	return pool, nil
}
