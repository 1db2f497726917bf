package incontext

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
)

type txKey struct{}

func withTx(ctx context.Context, pool *pgxpool.Pool, work func(context.Context) error) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error { return work(context.WithValue(ctx, txKey{}, tx)) })
}

func reset(ctx context.Context) error {
	_, err := ctx.Value(txKey{}).(pgx.Tx).Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func oneEach(ctx context.Context, pool *pgxpool.Pool) error {
	var group errgroup.Group
	for range 10 {
		group.Go(func() error {
			return withTx(ctx, pool, func(ctx context.Context) error { return reset(ctx) })
		})
	}
	return group.Wait()
}

func oneForAll(ctx context.Context, pool *pgxpool.Pool) error {
	return withTx(ctx, pool, func(ctx context.Context) error {
		var group errgroup.Group
		for range 10 {
			group.Go(func() error { return reset(ctx) }) // want `this goroutine uses a transaction while the next pass of the loop starts another`
		}
		return group.Wait()
	})
}
