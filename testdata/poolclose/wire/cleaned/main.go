package main

import (
	"context"
	"log"
)

func main() {
	server, cleanup, err := initServer(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer cleanup()
	log.Print(server.ListenAndServe())
}
