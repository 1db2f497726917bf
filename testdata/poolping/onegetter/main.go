package main

import (
	"context"
	"os"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"
)

type singleton struct {
	once  sync.Once
	value *pgxpool.Pool
}

func (s *singleton) get(open func() *pgxpool.Pool) *pgxpool.Pool {
	s.once.Do(func() { s.value = open() })
	return s.value
}

type container struct{ db singleton }

func (c *container) DB(ctx context.Context) *pgxpool.Pool {
	return c.db.get(func() *pgxpool.Pool {
		pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
		return pool
	})
}

func job(c *container) func(context.Context) {
	pool := c.DB(context.Background())
	return func(ctx context.Context) { pool.Exec(ctx, "SELECT 1") }
}

func main() {
	c := new(container)
	first := job(c) // want `never pinged`
	second := job(c)
	first(context.Background())
	second(context.Background())
}
