package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/signal"

	"github.com/jackc/pgx/v5/pgxpool"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	api := &http.Server{Addr: ":8080", Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		log.Print(pool.Exec(r.Context(), "UPDATE accounts SET balance = 0"))
	})}
	other := &http.Server{Addr: ":9090", Handler: http.NotFoundHandler()}
	failed := make(chan error, 1)
	go func() { failed <- api.ListenAndServe() }()
	go other.ListenAndServe()
	select {
	case err := <-failed:
		log.Print(err)
	case <-ctx.Done():
		log.Print(api.Shutdown(context.Background()))
	}
	pool.Close()
	log.Print(other.Shutdown(context.Background()))
}
