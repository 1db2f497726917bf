package app

import (
	"context"
	"net/http"

	"example.com/testdata/poolping/callerskips/postgres"
)

func Run(ctx context.Context, dsn string) error {
	pool, err := postgres.NewPool(ctx, dsn) // want `the pool from postgres\.NewPool is never pinged at start-up`
	if err != nil {
		return err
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
	return http.ListenAndServe(":8080", mux)
}
