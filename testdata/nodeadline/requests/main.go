package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/nodeadline/requests/web"
)

type carts struct{ pool *pgxpool.Pool }

func (c carts) Empty(ctx context.Context) error {
	_, err := c.pool.Exec(ctx, "DELETE FROM carts")
	return err
}

func main() {
	pool, err := pgxpool.New(context.Background(), os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	handler := &web.Handler{Carts: carts{pool}}
	http.HandleFunc("/unbounded", handler.Unbounded)
	http.HandleFunc("/bounded", handler.Bounded)
	log.Print(http.ListenAndServe(":8080", nil))
}
