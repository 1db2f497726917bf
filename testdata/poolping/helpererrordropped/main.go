package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolping/helpererrordropped/health"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL")) // want `the pool is pinged, but the error is dropped`
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	health.Check(ctx, pool)
	mux := http.NewServeMux()
	mux.HandleFunc("POST /purge", func(w http.ResponseWriter, r *http.Request) {
		_, err := pool.Exec(r.Context(), "DELETE FROM carts WHERE expires_at < now()")
		if err != nil {
			http.Error(w, "database error", http.StatusInternalServerError)
			return
		}
	})
	log.Print(http.ListenAndServe(":8080", mux))
}
