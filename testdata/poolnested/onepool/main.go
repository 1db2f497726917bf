package main

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolnested/onepool/store"
	"example.com/testdata/poolnested/onepool/usecase"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "")
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	usecase.Relabel(ctx, store.Shelves{Pool: pool}, store.Labels{Pool: pool})
}
