package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"example.com/testdata/poolping/embeddedpings/store"
)

func main() {
	ctx := context.Background()
	db, err := store.Open(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	err = db.Ping(ctx)
	if err != nil {
		log.Fatal(err)
	}
	http.HandleFunc("POST /purge", func(w http.ResponseWriter, r *http.Request) { db.ServeHTTP(w, r) })
	log.Print(http.ListenAndServe(":8080", nil))
}
