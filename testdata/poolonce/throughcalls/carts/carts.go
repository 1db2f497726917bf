package carts

import (
	"context"

	"example.com/testdata/poolonce/throughcalls/postgres"
)

func Purge(ctx context.Context) error {
	pool, err := postgres.Open(ctx)
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pool.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	return err
}
