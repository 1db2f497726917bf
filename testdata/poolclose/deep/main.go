package main

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

type layer struct {
	next *layer
	pool *pgxpool.Pool
}

func use(l *layer) {
	l.next.next.next.next.next.next.next.next.next.next.pool.Exec(context.Background(), "SELECT 1")
}

func main() {
	pool, _ := pgxpool.New(context.Background(), os.Getenv("DATABASE_URL")) // want `never closed`
	ring := &layer{pool: pool}
	ring.next = ring
	use(ring)
}
