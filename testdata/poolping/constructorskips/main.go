package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"example.com/testdata/poolping/constructorskips/postgres"
)

func main() {
	ctx := context.Background()
	pool, err := postgres.NewPool(ctx, os.Getenv("DATABASE_URL")) // want `the pool from postgres\.NewPool is never pinged at start-up`
	if err != nil {
		log.Fatal(err)
	}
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
