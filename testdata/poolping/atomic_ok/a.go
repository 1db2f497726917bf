package main

import (
	"context"
	"log"

	"example.com/testdata/poolping/atomic_ok/db"
)

func main() {
	ctx := context.Background()
	err := db.Init(ctx)
	if err != nil {
		log.Fatal(err)
	}
	err = db.P.Load().Ping(ctx)
	if err != nil {
		log.Fatal(err)
	}
}
