package main

import (
	"context"
	"log"

	"example.com/testdata/poolclose/globalcloser_ok/closer"
	"example.com/testdata/poolclose/globalcloser_ok/pg"
)

func main() {
	d, err := pg.Open(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	closer.Add(d.Close)
	defer closer.All()
	d.Work(context.Background())
}
