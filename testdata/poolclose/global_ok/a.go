package main

import (
	"context"
	"log"

	"example.com/testdata/poolclose/global_ok/db"
)

func main() {
	ctx := context.Background()
	err := db.Init(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer db.Shutdown()
	db.P.Load().Ping(ctx)
}
