package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolclose/wrapperunstopped/store"
)

func main() {
	ctx := context.Background()
	s, err := store.Open(ctx, os.Getenv("DATABASE_URL")) // want `the pool from store\.Open is never closed`
	if err != nil {
		log.Fatal(err)
	}
	err = s.Purge(ctx)
	if err != nil {
		log.Print(err)
	}
}
