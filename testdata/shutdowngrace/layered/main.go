package main

import (
	"context"
	"net/http"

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
}
