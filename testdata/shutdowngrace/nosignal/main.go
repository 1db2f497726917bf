package main

import (
	"context"
	"log"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

func serve() error { return http.ListenAndServe(":8080", nil) }

func main() {
	pool, _ := pgxpool.New(context.Background(), "")
	defer pool.Close()
	log.Print(serve()) // want `serve serves in a program that takes no stop signal`
}
