package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

type app struct{ pool *pgxpool.Pool }

func (a *app) open(ctx context.Context) (err error) {
	a.pool, err = pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	return err
}

func (a *app) Close() { a.pool.Close() }

func main() {
	var closed, left app
	err := closed.open(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer closed.Close()
	err = left.open(context.Background()) // want `the pool from left\.open is never closed`
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe(":8080", nil))
}
