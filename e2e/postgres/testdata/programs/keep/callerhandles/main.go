// The caller deals with the missing row that the dead test lets through.
package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type user struct{ id int }

func find(ctx context.Context, pool *pgxpool.Pool) (*user, error) {
	var u user
	err := pool.QueryRow(ctx, "SELECT id FROM t").Scan(&u.id)
	if err == sql.ErrNoRows {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &u, nil
}
func run(ctx context.Context, pool *pgxpool.Pool) {
	u, err := find(ctx, pool)
	if errors.Is(err, pgx.ErrNoRows) {
		fmt.Println("404")
		return
	}
	demo.Check(err)
	fmt.Println(u.id)
}

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
