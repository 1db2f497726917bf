package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"example.com/testdata/poolping/retryloopskips/postgres"
)

func main() {
	ctx := context.Background()
	pg, err := postgres.New(ctx, os.Getenv("DATABASE_URL")) // want `the pool from postgres\.New is never pinged at start-up`
	if err != nil {
		log.Fatal(err)
	}
	pool := pg.Pool
	defer pool.Close()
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
