package callee

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txblocking/callee/billing"
)

func ChargeInside(ctx context.Context, pool *pgxpool.Pool, c *billing.Client, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	if err := c.Charge(ctx, id); err != nil { // want `c\.Charge`
		return err
	}
	return tx.Commit(ctx)
}

func ChargeAfterCommit(ctx context.Context, pool *pgxpool.Pool, c *billing.Client, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	return c.Charge(ctx, id)
}

func ChargeWithoutWaiting(ctx context.Context, pool *pgxpool.Pool, c *billing.Client, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	c.Enqueue(id)
	c.ChargeAsync(ctx, id)
	return tx.Commit(ctx)
}

func ChargeBeforeDeferredCommit(ctx context.Context, pool *pgxpool.Pool, c *billing.Client, id int64) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = tx.Rollback(ctx)
			return
		}
		err = tx.Commit(ctx)
	}()
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	return c.Charge(ctx, id) // want `c\.Charge`
}
