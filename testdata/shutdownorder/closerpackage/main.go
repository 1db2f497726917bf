package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/signal"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/shutdownorder/closerpackage/closer"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	closer.Add(func() error {
		pool.Close() // want `in a goroutine that does not wait`
		return nil
	})
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { _, _ = pool.Exec(r.Context(), "DELETE FROM jobs") })
	server := &http.Server{Addr: ":0"}
	closer.Add(func() error { return server.Shutdown(context.Background()) })
	go func() { log.Print(server.ListenAndServe()) }()
	<-ctx.Done()
	closer.CloseAll()
}
