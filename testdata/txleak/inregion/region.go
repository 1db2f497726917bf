package inregion

import (
	"context"
	"runtime/trace"

	"github.com/jackc/pgx/v5/pgxpool"
)

func CommitsInside(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	trace.WithRegion(ctx, "commit", func() { err = tx.Commit(ctx) })
	return err
}

func SkipsInside(ctx context.Context, pool *pgxpool.Pool, dryRun bool) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back`
	if err != nil {
		return err
	}
	trace.WithRegion(ctx, "commit", func() {
		if !dryRun {
			err = tx.Commit(ctx)
		}
	})
	return err
}
