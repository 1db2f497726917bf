// Only the first row of a slow result is wanted. Close would drain the rest.
package main

import (
	"context"
	"fmt"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

func first(ctx context.Context, pool *pgxpool.Pool) (n int, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	rows, err := pool.Query(ctx, "SELECT g, repeat('x', 9000), pg_sleep(0.05)::text FROM generate_series(1, 400) g")
	if err != nil {
		return 0, err
	}
	if rows.Next() {
		err = rows.Scan(&n, nil, nil)
		return n, err
	}
	return 0, rows.Err()
}
func run(ctx context.Context, pool *pgxpool.Pool) { fmt.Println(first(ctx, pool)) }

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
