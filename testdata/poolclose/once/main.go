package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func routes(ctx context.Context) http.Handler {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL")) // want `the pool is never closed`
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { log.Print(pool.Ping(r.Context())) })
	return mux
}

func main() { log.Print(http.ListenAndServe(":8080", routes(context.Background()))) }
