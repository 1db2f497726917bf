// The import that goes has a comment.
package main

import (
	"context"
	"database/sql" // only for ErrNoRows
	"fmt"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

func has(ctx context.Context, pool *pgxpool.Pool) bool {
	var id int
	err := pool.QueryRow(ctx, "SELECT 1").Scan(&id)
	return err != sql.ErrNoRows
}
func run(ctx context.Context, pool *pgxpool.Pool) { fmt.Println(has(ctx, pool)) }

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
