package owngroup

import (
	"os"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"
)

type client struct {
	pool    *pgxpool.Pool
	workers sync.WaitGroup
}

func removeAll(paths []string) {
	var removals sync.WaitGroup
	for _, path := range paths {
		removals.Go(func() { os.Remove(path) })
	}
	removals.Wait()
}

func (c *client) closeAndTidy(paths []string) {
	c.pool.Close()
	removeAll(paths)
}

func (c *client) await() { c.workers.Wait() }

func (c *client) closeTooSoon() {
	c.pool.Close() // want `the pool is closed before c\.await on line \d+`
	c.await()
}
