package main

import (
	"context"
	"log"
	"os"

	"example.com/testdata/pgxconnect/wrapper/single"
)

func main() {
	ctx := context.Background()
	conn, err := single.Open(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close(ctx)
}
