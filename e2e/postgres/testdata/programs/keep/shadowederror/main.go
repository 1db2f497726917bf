// The outer err is read only in the check that gets mended.
package main

import (
	"context"
	"fmt"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

func sum(ctx context.Context, pool *pgxpool.Pool) (int, error) {
	rows, _ := pool.Query(ctx, "SELECT 1")
	defer rows.Close()
	var err error
	n := 0
	for rows.Next() {
		n++
	}
	if rows.Err() != nil {
		return 0, err
	}
	return n, nil
}
func run(ctx context.Context, pool *pgxpool.Pool) { fmt.Println(sum(ctx, pool)) }

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
