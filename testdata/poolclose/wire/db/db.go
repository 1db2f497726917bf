package db

import (
	"context"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func NewPool(ctx context.Context) (*pgxpool.Pool, func(), error) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return nil, nil, err
	}
	return pool, pool.Close, nil
}

type Orders interface{ Purge(context.Context) }

type orders struct{ pool *pgxpool.Pool }

func NewOrders(pool *pgxpool.Pool) Orders { return &orders{pool} }

func (o *orders) Purge(ctx context.Context) { _, _ = o.pool.Exec(ctx, "DELETE FROM orders") }

func NewServer(orders Orders) *http.Server {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { orders.Purge(r.Context()) })
	return &http.Server{Handler: mux}
}
