package main

import (
	"context"
	"database/sql"
	"net/http"
	"os/signal"
	"syscall"
)

func main() {
	db, _ := sql.Open("pgx", "")
	defer db.Close()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT) // want `signal.NotifyContext listens for SIGINT but not SIGTERM`
	defer stop()
	server := &http.Server{}
	go server.ListenAndServe()
	<-ctx.Done()
	server.Shutdown(ctx) // want `already done`
}
