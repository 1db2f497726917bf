// Package carts implements the port. The tests swap the names of its methods.
package carts

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Store struct{ Pool *pgxpool.Pool }

func (Store) Add(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, "INSERT INTO carts DEFAULT VALUES")
	return err
}

func (Store) Drop(ctx context.Context, tx pgx.Tx) error { return tx.Commit(ctx) }

func (s Store) Load(ctx context.Context) error { return s.Pool.Ping(ctx) }

func (s Store) Peek(ctx context.Context) error { return ctx.Err() }
