package main

import (
	"context"
	"log"

	"example.com/testdata/poolclose/global_bad/db"
)

func main() {
	ctx := context.Background()
	err := db.Init(ctx) // want `the pool from db\.Init is never closed`
	if err != nil {
		log.Fatal(err)
	}
	db.P.Load().Ping(ctx)
}
