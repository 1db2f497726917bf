package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolclose/interfacecloses/postgres"
)

func main() {
	ctx := context.Background()
	client, err := postgres.NewClient(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	_, err = client.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	if err != nil {
		log.Print(err)
	}
}
