package fixes

import (
	"context"
	"fmt"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Twice(ctx context.Context, cfg struct{ Main, Replica string }) (*pgxpool.Pool, *pgxpool.Pool, error) {
	// The primary comes first.
	main, err := pgxpool.New(ctx, cfg.Main) // want `ParseConfig`
	if err != nil {
		// Say which one.
		return nil, nil, fmt.Errorf("primary: %w", err)
	}
	replica, err := pgxpool.New(ctx, cfg.Replica) // want `ParseConfig`
	if err != nil {
		main.Close()
		return nil, nil, err
	}
	return main, replica, nil
}

func OnlyErrIsNew(ctx context.Context, dsn string) (pool *pgxpool.Pool) {
	pool, err := pgxpool.New(ctx, dsn) // want `ParseConfig`
	if err != nil {
		log.Fatal(err)
	}
	return pool
}

func Retried(ctx context.Context, dsn string) (pool *pgxpool.Pool, err error) {
	for range 3 {
		pool, err = pgxpool.New(ctx, dsn) // want `ParseConfig`
		if err != nil {
			continue
		}
		break
	}
	return
}

func InCondition(ctx context.Context, dsn string) (pool *pgxpool.Pool, err error) {
	if pool, err = pgxpool.New(ctx, dsn); err != nil { // want `ParseConfig`
		return nil, err
	}
	return pool, nil
}

func InCase(ctx context.Context, dsn string, err error) (*pgxpool.Pool, error) {
	switch {
	case err == nil:
		return pgxpool.New(ctx, dsn) // want `ParseConfig`
	}
	return nil, err
}
