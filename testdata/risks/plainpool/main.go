package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/risks/far"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DSN")) // poolclose: everyone
	if err != nil {
		log.Fatal(err)
	}
	log.Print(far.Touch(ctx, pool))
}
