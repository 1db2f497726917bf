package main

import (
	"context"
	"os"

	"example.com/testdata/poolclose/options/app"
)

func main() {
	ctx := context.Background()
	a := app.New(app.WithDatabase(os.Getenv("DATABASE_URL"))) // want `never closed`
	a.Run(ctx)
}
