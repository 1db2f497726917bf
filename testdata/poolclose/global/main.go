package main

import (
	"context"
	"log"

	"example.com/testdata/poolclose/global/db"
)

func main() {
	err := db.Open(context.Background()) // want `the pool from db\.Open is never closed`
	if err != nil {
		log.Fatal(err)
	}
}
