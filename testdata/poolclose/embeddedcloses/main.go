package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolclose/embeddedcloses/store"
)

func main() {
	ctx := context.Background()
	db, err := store.Open(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	_, err = db.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	if err != nil {
		log.Print(err)
	}
}
