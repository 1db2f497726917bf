package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"example.com/testdata/poolping/embeddedskips/store"
)

func main() {
	ctx := context.Background()
	db, err := store.Open(ctx, os.Getenv("DATABASE_URL")) // want `the pool from store\.Open is never pinged at start-up`
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	http.HandleFunc("POST /purge", func(w http.ResponseWriter, r *http.Request) { db.ServeHTTP(w, r) })
	log.Print(http.ListenAndServe(":8080", nil))
}
