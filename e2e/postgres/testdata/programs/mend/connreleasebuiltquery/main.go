// The query is in a variable and gets a filter.
package main

import (
	"context"
	"fmt"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

func count(ctx context.Context, pool *pgxpool.Pool, all bool) (n int, err error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return 0, err
	}
	query := "SELECT count(*) FROM t"
	if !all {
		query += " WHERE id > 0"
	}
	err = conn.QueryRow(ctx, query).Scan(&n)
	return n, err
}
func run(ctx context.Context, pool *pgxpool.Pool) { fmt.Println(count(ctx, pool, false)) }

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
