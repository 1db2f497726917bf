package app

import (
	"context"

	"example.com/testdata/poolclose/callerdrops/postgres"
)

func Run(ctx context.Context, dsn string) error {
	pool, err := postgres.NewPool(ctx, dsn) // want `the pool from postgres\.NewPool is never closed`
	if err != nil {
		return err
	}
	_, err = pool.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	return err
}
