package main

import (
	"context"
	"log"
)

func main() {
	server, err := initServer(context.Background()) // want `the pool from initServer is never closed`
	if err != nil {
		log.Fatal(err)
	}
	log.Print(server.ListenAndServe())
}
