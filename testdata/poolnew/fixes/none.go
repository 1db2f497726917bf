package fixes

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"
)

var constructor = pgxpool.New // want `ParseConfig`

func GoesOn(ctx context.Context, dsn string) *pgxpool.Pool {
	pool, err := pgxpool.New(ctx, dsn) // want `ParseConfig`
	if err != nil {
		log.Print(err)
	}
	return pool
}

func HandlerNeedsPool(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	pool, err := pgxpool.New(ctx, dsn) // want `ParseConfig`
	return pool, err
}

func Unchecked(ctx context.Context, dsn string) *pgxpool.Pool {
	pool, _ := pgxpool.New(ctx, dsn) // want `ParseConfig`
	return pool
}

func Jumped(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	if dsn == "" {
		goto none
	}
	return pgxpool.New(ctx, dsn) // want `ParseConfig`
none:
	return nil, nil
}
