package main

import (
	"context"
	"log"

	"example.com/testdata/poolclose/madeininit/store"
)

func main() { // want `the pool that package store makes as it is initialised is never closed`
	if err := store.Sweep(context.Background()); err != nil {
		log.Print(err)
	}
}
