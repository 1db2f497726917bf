package main

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolclose/options/app"
)

func main() {
	ctx := context.Background()
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	a := app.New(app.WithPool(pool))
	defer a.Close()
	a.Run(ctx)
}
