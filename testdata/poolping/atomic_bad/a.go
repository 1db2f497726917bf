package main

import (
	"context"
	"log"

	"example.com/testdata/poolping/atomic_bad/db"
)

func main() {
	ctx := context.Background()
	err := db.Init(ctx) // want `the pool from db\.Init is never pinged at start-up`
	if err != nil {
		log.Fatal(err)
	}
}
