// The overrides are optional: the table need not exist, so Query's error is dropped.
package main

import (
	"context"
	"fmt"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

func flags(ctx context.Context, pool *pgxpool.Pool) (map[string]bool, error) {
	out := map[string]bool{"default": true}
	rows, _ := pool.Query(ctx, "SELECT name FROM overrides")
	defer rows.Close()
	for rows.Next() {
		var s string
		if err := rows.Scan(&s); err != nil {
			return nil, err
		}
		out[s] = true
	}
	return out, nil
}
func run(ctx context.Context, pool *pgxpool.Pool) { fmt.Println(flags(ctx, pool)) }

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
