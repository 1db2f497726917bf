package ping

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func OnTheConnection(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	return conn.Ping(ctx)
}

func OnThePool(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	return pool.Ping(ctx) // want `pool.Ping asks the pool for a second connection`
}
