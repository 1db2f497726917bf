package main

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/dsnliteral/constants/config"
)

func main() {
	pool, err := pgxpool.New(context.Background(), config.DSN)
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
}
