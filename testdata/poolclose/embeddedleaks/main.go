package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolclose/embeddedleaks/store"
)

func main() {
	ctx := context.Background()
	db, err := store.Open(ctx, os.Getenv("DATABASE_URL")) // want `the pool from store\.Open is never closed`
	if err != nil {
		log.Fatal(err)
	}
	_, err = db.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	if err != nil {
		log.Print(err)
	}
}
