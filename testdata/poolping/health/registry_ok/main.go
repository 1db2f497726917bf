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
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	checks := &web.Checks{}
	checks.Add(web.Named{Name: "postgres", Run: func(ctx context.Context) error { return pool.Ping(ctx) }})
	if err := checks.Run(ctx); err != nil {
		log.Fatal(err)
	}
	log.Print(http.ListenAndServe(":0", checks))
}
