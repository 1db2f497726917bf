package main

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Watcher struct {
	pool *pgxpool.Pool
	conn *pgxpool.Conn
}

func (w *Watcher) PoolFirst() {
	w.pool.Close() // want `held by what line 17 releases`
	w.conn.Release()
}

func (w *Watcher) ConnFirst() {
	if w.conn != nil {
		w.conn.Release()
	}
	w.pool.Close()
}

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "")
	if err != nil {
		log.Fatal(err)
	}
	conn, err := pool.Acquire(ctx)
	if err != nil {
		log.Fatal(err)
	}
	w := &Watcher{pool, conn}
	defer w.PoolFirst()
}
