package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolping/health/web"
)

func main() {
	ctx := context.Background()
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL")) // want `never pinged`
	check := func(ctx context.Context) error { return pool.Ping(ctx) }
	log.Print(http.ListenAndServe(":0", web.Ready(check)))
}
