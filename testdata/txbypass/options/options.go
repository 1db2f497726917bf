package options

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txbypass/options/store"
)

func OnThePool(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(pgx.Tx) error {
		return store.New(store.On(pool)).Empty(ctx) // want `Empty uses the pool while`
	})
}

func OnTheTransaction(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error { return store.New(store.On(tx)).Empty(ctx) })
}
