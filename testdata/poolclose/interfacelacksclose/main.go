package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolclose/interfacelacksclose/postgres"
)

func main() {
	ctx := context.Background()
	client, err := postgres.NewClient(ctx, os.Getenv("DATABASE_URL")) // want `the pool from postgres\.NewClient is never closed`
	if err != nil {
		log.Fatal(err)
	}
	_, err = client.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	if err != nil {
		log.Print(err)
	}
}
