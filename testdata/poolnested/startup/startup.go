package main

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"
)

func main() {
	ctx := context.Background()
	pool, err := open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	backfill(ctx, pool)
	for range 8 {
		go sweep(ctx, pool)
	}
}

// Nobody else has the pool yet.
func open(ctx context.Context) (*pgxpool.Pool, error) {
	pool, err := pgxpool.New(ctx, "")
	if err != nil {
		return nil, err
	}
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Release()
	return pool, pool.Ping(ctx)
}

func backfill(ctx context.Context, pool *pgxpool.Pool) {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	for rows.Next() {
		pool.Exec(ctx, "DELETE FROM labels")
	}
}

func sweep(ctx context.Context, pool *pgxpool.Pool) {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	for rows.Next() {
		pool.Exec(ctx, "DELETE FROM labels") // want `second connection`
	}
}
