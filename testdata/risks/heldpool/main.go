package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/risks/far"
)

type handler struct{ pool *pgxpool.Pool }

func (h handler) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	log.Print(far.Touch(r.Context(), h.pool))
}

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DSN")) // poolclose: editor
	if err != nil {
		log.Fatal(err)
	}
	log.Print(http.ListenAndServe(":80", handler{pool}))
}
