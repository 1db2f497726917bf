package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/shutdownorder/exithookbesideserver/atexit"
)

func main() {
	pool, err := pgxpool.New(context.Background(), os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	atexit.Add(func() { pool.Close() }) // want `while a server that uses it still runs`
	atexit.Watch()
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		_, _ = pool.Exec(r.Context(), "UPDATE beats SET at = now()")
	})
	log.Fatal(http.ListenAndServe("127.0.0.1:0", nil))
}
