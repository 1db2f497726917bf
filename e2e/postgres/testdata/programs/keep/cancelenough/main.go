// The query is cancelled once there are enough rows.
package main

import (
	"context"
	"fmt"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

func some(ctx context.Context, pool *pgxpool.Pool) (int, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	rows, err := pool.Query(ctx, "SELECT generate_series(1, 50000000)")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	n := 0
	for rows.Next() {
		if n++; n == 10 {
			cancel()
			rows.Close()
		}
	}
	return n, nil
}
func run(ctx context.Context, pool *pgxpool.Pool) { fmt.Println(some(ctx, pool)) }

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
