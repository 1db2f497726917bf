package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolnew/wrapper/postgres"
)

func main() {
	pool, err := postgres.New(context.Background(), os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
}
