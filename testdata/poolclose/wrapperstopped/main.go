package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/poolclose/wrapperstopped/store"
)

func main() {
	ctx := context.Background()
	s, err := store.Open(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer s.Stop()
	err = s.Purge(ctx)
	if err != nil {
		log.Print(err)
	}
}
