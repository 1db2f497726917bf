package behindport

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Carts interface {
	Remove(ctx context.Context, tx pgx.Tx, cart string) error
	Checkout(ctx context.Context, tx pgx.Tx, cart string) error
}

func UsedBehindThePort(ctx context.Context, pool *pgxpool.Pool, carts Carts) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	return carts.Remove(ctx, tx, "a") // want `carts.Remove uses transaction tx after tx.Commit .* \(see store/store.go:\d+\)`
}

func EndedBehindThePort(ctx context.Context, pool *pgxpool.Pool, carts Carts) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if err := carts.Checkout(ctx, tx, "a"); err != nil {
		return err
	}
	return carts.Remove(ctx, tx, "a") // want `carts.Remove uses transaction tx after carts.Checkout`
}

func EndedLast(ctx context.Context, pool *pgxpool.Pool, carts Carts) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := carts.Remove(ctx, tx, "a"); err != nil {
		return err
	}
	return carts.Checkout(ctx, tx, "b")
}
