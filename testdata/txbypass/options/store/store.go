package store

import (
	"context"

	"github.com/jackc/pgx/v5/pgconn"
)

type Querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}

type Carts struct{ q Querier }

type Option func(*Carts)

func On(q Querier) Option { return func(c *Carts) { c.q = q } }

func New(options ...Option) *Carts {
	c := new(Carts)
	for _, option := range options {
		option(c)
	}
	return c
}

func (c *Carts) Empty(ctx context.Context) error {
	_, err := c.q.Exec(ctx, "DELETE FROM carts")
	return err
}
