package main

import (
	"context"
	"log"

	"example.com/testdata/poolclose/globalcloser_bad/closer"
	"example.com/testdata/poolclose/globalcloser_bad/pg"
)

func main() {
	d, err := pg.Open(context.Background()) // want `the pool from pg\.Open is never closed`
	if err != nil {
		log.Fatal(err)
	}
	closer.Add(d.Close)
	d.Work(context.Background())
}
