package postgres

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolping/retryconstructor/retry"
)

func NewPool(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	var pool *pgxpool.Pool
	err := retry.Do(5, func() (err error) {
		pool, err = pgxpool.New(ctx, dsn)
		return err
	})
	return pool, err
}
