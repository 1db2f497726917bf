// The discarded rows keep the lock's connection out of the pool. The SQL is not constant.
package main

import (
	"context"
	"fmt"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

func lock(ctx context.Context, pool *pgxpool.Pool, key int) error {
	_, err := pool.Query(ctx, fmt.Sprintf("SELECT pg_advisory_lock(%d)", key))
	return err
}
func run(ctx context.Context, pool *pgxpool.Pool) {
	demo.Check(lock(ctx, pool, 1))
	demo.Pause()
	demo.Print(ctx, pool, "SELECT pg_try_advisory_lock(1)")
}

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
