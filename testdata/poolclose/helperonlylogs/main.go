package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolclose/helperonlylogs/postgres"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL")) // want `the pool is never closed`
	if err != nil {
		log.Fatal(err)
	}
	defer postgres.Shutdown(pool)
	_, err = pool.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	if err != nil {
		log.Print(err)
	}
}
