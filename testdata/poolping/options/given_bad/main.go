package main

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolping/options/app"
)

func main() {
	ctx := context.Background()
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL")) // want `never pinged`
	a := app.New(app.WithPool(pool))
	a.Run(ctx)
}
