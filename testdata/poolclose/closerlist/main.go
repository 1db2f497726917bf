package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolclose/closerlist/closer"
)

func main() {
	var closers closer.List
	defer closers.Run()
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	closers.Add(pool.Close)
	_, err = pool.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	if err != nil {
		log.Print(err)
	}
}
