package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolclose/repositoryborrows/carts"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL")) // want `the pool is never closed`
	if err != nil {
		log.Fatal(err)
	}
	repo := carts.New(pool)
	err = repo.Purge(ctx)
	if err != nil {
		log.Print(err)
	}
}
