package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolping/options/app"
)

func main() {
	ctx := context.Background()
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	a := app.New(app.WithPool(pool))
	if err := a.Check(ctx); err != nil {
		log.Fatal(err)
	}
	a.Run(ctx)
}
