package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txcommit/onlymanager/store"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	manager := &store.Manager{Pool: pool}
	log.Print(manager.InTx(ctx, store.Empty))
}
