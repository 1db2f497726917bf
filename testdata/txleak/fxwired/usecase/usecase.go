package usecase

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Carts interface {
	Empty(ctx context.Context, tx pgx.Tx) error
	Close(ctx context.Context, tx pgx.Tx) error
}

type Checkout struct {
	pool  *pgxpool.Pool
	carts Carts
}

func New(pool *pgxpool.Pool, carts Carts) *Checkout { return &Checkout{pool, carts} }

func (c *Checkout) Leaks(ctx context.Context) error {
	tx, err := c.pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back .* \(see store/store.go:\d+\)`
	if err != nil {
		return err
	}
	return c.carts.Empty(ctx, tx)
}

func (c *Checkout) Ends(ctx context.Context) error {
	tx, err := c.pool.Begin(ctx)
	if err != nil {
		return err
	}
	return c.carts.Close(ctx, tx)
}
