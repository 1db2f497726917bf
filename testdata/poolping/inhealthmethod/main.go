package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

type server struct{ pool *pgxpool.Pool }

func (s *server) ready(ctx context.Context) error { return s.pool.Ping(ctx) }

func (s *server) ServeHTTP(_ http.ResponseWriter, r *http.Request) { log.Print(s.ready(r.Context())) }

func main() {
	pool, err := pgxpool.New(context.Background(), os.Getenv("DATABASE_URL")) // want `the pool is never pinged at start-up`
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	log.Print(http.ListenAndServe(":8080", &server{pool}))
}
