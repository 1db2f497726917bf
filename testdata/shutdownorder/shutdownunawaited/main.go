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
	defer pool.Close() // want `the pool is closed as soon as Shutdown starts`
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		log.Print(pool.Exec(r.Context(), "UPDATE accounts SET balance = 0"))
	})
	srv := &http.Server{Addr: ":8080"}
	go func() {
		<-ctx.Done()
		log.Print(srv.Shutdown(context.Background()))
	}()
	log.Print(srv.ListenAndServe())
}
