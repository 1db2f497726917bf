package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolping/callerskips/app"
)

func main() {
	err := app.Run(context.Background(), os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
}
