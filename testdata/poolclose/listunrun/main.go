package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func main() {
	var closers []func()
	pool, err := pgxpool.New(context.Background(), os.Getenv("DATABASE_URL")) // want `the pool is never closed`
	if err != nil {
		log.Fatal(err)
	}
	closers = append(closers, pool.Close)
	log.Print(len(closers))
}
