package main

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolclose/options/app"
)

func main() {
	ctx := context.Background()
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL")) // want `never closed`
	a := app.New(app.WithPool(pool))
	a.Run(ctx)
}
