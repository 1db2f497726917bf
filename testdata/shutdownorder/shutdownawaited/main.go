package main

import (
	"context"
	"errors"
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
	defer pool.Close()
	srv := &http.Server{Addr: ":8080", Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		log.Print(pool.Exec(r.Context(), "UPDATE accounts SET balance = 0"))
	})}
	done := make(chan struct{})
	go func() {
		defer close(done)
		<-ctx.Done()
		log.Print(srv.Shutdown(context.Background()))
	}()
	if err := srv.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
		log.Print(err)
		return
	}
	<-done
}
