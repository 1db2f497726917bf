package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func main() {
	ctx := context.Background()
	pool, _ := pgxpool.New(ctx, "")
	if len(os.Args) > 1 {
		log.Print(neverCommits(ctx, pool))
	} else if err := givesUp(ctx, pool); err != nil {
		log.Fatal(err)
	}
}

func givesUp(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "DELETE FROM sessions"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func neverCommits(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx) // want `neither committed nor rolled back`
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "DELETE FROM sessions")
	return err
}
