package portacquires

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

type client interface {
	AcquireManagementConnection(ctx context.Context) (*pgxpool.Conn, error)
}

type outcome struct{ err error }

func leaks(ctx context.Context, c client) error {
	conn, err := c.AcquireManagementConnection(ctx) // want `connection conn is not released before the return on line \d+`
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}

func leaksBesideAnOutcome(ctx context.Context, pool *pgxpool.Pool, result *outcome) {
	conn, err := pool.Acquire(ctx) // want `connection conn is not released before the function ends on line \d+`
	if err != nil {
		result.err = err
		return
	}
	result.err = conn.Ping(ctx)
}

func testsTheOutcome(ctx context.Context, pool *pgxpool.Pool, result *outcome) {
	conn, err := pool.Acquire(ctx)
	if result.err = err; result.err != nil {
		return
	}
	conn.Release()
}
