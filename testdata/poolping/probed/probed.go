package probed

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func open(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	pool, err := pgxpool.New(ctx, dsn)
	if err != nil {
		return nil, err
	}
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	conn.Release()
	return pool, nil
}

func probe(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	return nil
}

func probedByItsConstructor(ctx context.Context, dsn string) error {
	pool, err := open(ctx, dsn)
	if err != nil {
		return err
	}
	defer pool.Close()
	return nil
}

func probedByAHelper(ctx context.Context, dsn string) error {
	pool, err := pgxpool.New(ctx, dsn)
	if err != nil {
		return err
	}
	defer pool.Close()
	return probe(ctx, pool)
}

func probeIgnored(ctx context.Context, dsn string) error {
	pool, err := pgxpool.New(ctx, dsn) // want `the pool is never pinged at start-up`
	if err != nil {
		return err
	}
	defer pool.Close()
	_ = probe(ctx, pool)
	return nil
}

func acquiredForWork(ctx context.Context, dsn string) error {
	pool, err := pgxpool.New(ctx, dsn) // want `the pool is never pinged at start-up`
	if err != nil {
		return err
	}
	defer pool.Close()
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	_, err = conn.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}
