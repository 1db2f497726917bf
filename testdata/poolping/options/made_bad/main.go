package main

import (
	"context"
	"os"

	"example.com/testdata/poolping/options/app"
)

func main() {
	ctx := context.Background()
	a := app.New(app.WithDatabase(os.Getenv("DATABASE_URL"))) // want `never pinged`
	a.Run(ctx)
}
