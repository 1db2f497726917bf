package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

type task struct{ pool *pgxpool.Pool }

func (t *task) execute(ctx context.Context) error {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL")) // want `the pool is never pinged at start-up`
	if err != nil {
		return err
	}
	defer pool.Close()
	t.pool = pool
	_, err = pool.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func main() { log.Print(new(task).execute(context.Background())) }
