package main

import (
	"context"
	"database/sql"
	"net/http"
	"os"
	"os/signal"
	"syscall"
)

var signals = []os.Signal{syscall.SIGINT, syscall.SIGHUP}

func main() {
	db, _ := sql.Open("pgx", "")
	defer db.Close()
	ctx, stop := signal.NotifyContext(context.Background(), signals...) // want `signal.NotifyContext listens for SIGINT but not SIGTERM`
	defer stop()
	server := &http.Server{}
	go server.ListenAndServe()
	<-ctx.Done()
	server.Shutdown(ctx) // want `already done`
}
