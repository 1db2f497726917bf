package app

import (
	"context"

	"example.com/testdata/poolclose/callercloses/postgres"
)

func Run(ctx context.Context, dsn string) error {
	pool, err := postgres.NewPool(ctx, dsn)
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pool.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	return err
}
