package main

import (
	"context"
	"log"
	"os"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"
)

type store struct{ pool *pgxpool.Pool }

var (
	once   sync.Once
	shared *store
)

func get() *store {
	once.Do(func() {
		pool, err := pgxpool.New(context.Background(), os.Getenv("DATABASE_URL"))
		if err != nil {
			log.Fatal(err)
		}
		shared = &store{pool}
	})
	return shared
}

func main() {
	log.Print(get().pool.Ping(context.Background())) // want `the pool from get is never closed`
	log.Print(get().pool.Stat())
}
