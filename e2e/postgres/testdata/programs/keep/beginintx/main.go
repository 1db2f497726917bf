// The helper begins on a connection that is already in its caller's transaction.
package main

import (
	"context"
	"fmt"
	"os"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func get(ctx context.Context, conn *pgx.Conn) error {
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	var id int
	if err := tx.QueryRow(ctx, "SELECT id FROM t WHERE id = 2").Scan(&id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}
func run(ctx context.Context, pool *pgxpool.Pool) {
	conn, err := pgx.Connect(ctx, os.Getenv("DSN"))
	demo.Check(err)
	defer conn.Close(ctx)
	fmt.Println(pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, "INSERT INTO t VALUES (1)")
		fmt.Println(get(ctx, conn))
		return err
	}))
	demo.Print(ctx, pool, "SELECT count(*) FROM t")
}

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
