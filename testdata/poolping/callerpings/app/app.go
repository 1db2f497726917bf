package app

import (
	"context"
	"net/http"

	"example.com/testdata/poolping/callerpings/postgres"
)

func Run(ctx context.Context, dsn string) error {
	pool, err := postgres.NewPool(ctx, dsn)
	if err != nil {
		return err
	}
	defer pool.Close()
	if err := pool.Ping(ctx); err != nil {
		return err
	}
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
