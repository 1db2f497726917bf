package wrappers

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/ctxcancel/wrappers/budget"
)

func dropped(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, _ = budget.Query(ctx) // want `the cancel func of budget\.Query is discarded`
	return pool.Ping(ctx)
}

func deferred(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, cancel := budget.Query(ctx)
	defer cancel()
	return pool.Ping(ctx)
}

func closureSkipped(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, done := budget.Logged(ctx, "ping") // want `cancel func done is not called before the return on line \d+`
	err := pool.Ping(ctx)
	if err != nil {
		return err
	}
	done()
	return nil
}

func scopeOpen(ctx context.Context, pool *pgxpool.Pool) error {
	scope := budget.NewScope(ctx) // want `the cancel func in scope is not called before the return on line \d+`
	return pool.Ping(scope.Ctx)
}

func scopeEnded(ctx context.Context, pool *pgxpool.Pool) error {
	scope := budget.NewScope(ctx)
	defer scope.End()
	return pool.Ping(scope.Ctx)
}

func lookalike(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, _ = budget.WithTimeout(ctx, time.Second)
	return pool.Ping(ctx)
}
