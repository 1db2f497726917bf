package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"

	"github.com/jackc/pgx/v5/pgxpool"
)

// A profiler does not make a command a server.
func main() {
	go http.ListenAndServe("localhost:6060", nil)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pool, _ := pgxpool.New(ctx, "")
	defer pool.Close()
}
