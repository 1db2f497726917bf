package main

import (
	"context"
	"net/http"
	"os/signal"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/shutdowngrace/layered/audit"
	"example.com/testdata/shutdowngrace/layered/web"
)

func main() {
	pool, _ := pgxpool.New(context.Background(), "")
	defer pool.Close()
	api := web.API{Log: audit.Log{Pool: pool}}
	http.HandleFunc("/open", api.Open)
	http.HandleFunc("/close", api.Close)
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	every(ctx, audit.Log{Pool: pool}.Rotate) // want `the job that every is given`
}

func every(ctx context.Context, job func(context.Context)) {
	for ctx.Err() == nil {
		job(ctx)
	}
}
