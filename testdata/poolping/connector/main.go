package main

import (
	"context"
	"database/sql"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "")
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	db := sql.OpenDB(stdlib.GetPoolConnector(pool))
	if err := db.PingContext(ctx); err != nil {
		log.Print(err)
	}
}
