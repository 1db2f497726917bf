package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolping/options/app"
)

func main() {
	ctx := context.Background()
	a := app.New(app.WithDatabase(os.Getenv("DATABASE_URL")))
	if err := a.Check(ctx); err != nil {
		log.Fatal(err)
	}
	a.Run(ctx)
}
