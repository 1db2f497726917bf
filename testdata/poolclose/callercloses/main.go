package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolclose/callercloses/app"
)

func main() {
	err := app.Run(context.Background(), os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Print(err)
	}
}
