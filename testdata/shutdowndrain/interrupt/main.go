package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"

	"github.com/jackc/pgx/v5/pgxpool"
)

func awaitStop() {
	quit := make(chan os.Signal, 1)
	signal.Notify(quit, os.Interrupt, os.Kill)
	<-quit
}

func serve() {
	pool, _ := pgxpool.New(context.Background(), "")
	defer pool.Close()
	server := &http.Server{}
	go server.ListenAndServe()
	awaitStop() // want `awaitStop listens for SIGINT but not SIGTERM`
	server.Shutdown(context.Background())
}

func main() { serve() }
