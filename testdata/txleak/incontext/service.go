package incontext

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txleak/incontext/txctx"
)

func debit(ctx context.Context, id int64) error {
	tx := txctx.From(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	return nil
}

func Debit(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	txCtx, err := txctx.Begin(ctx, pool)
	if err != nil {
		return err
	}
	defer txctx.Rollback(txCtx)
	if err := debit(txCtx, id); err != nil {
		return err
	}
	return txctx.Commit(txCtx)
}

func ValidateAfterBegin(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	txCtx, err := txctx.Begin(ctx, pool) // want `the transaction in txCtx is neither committed nor rolled back before the return on line 38`
	if err != nil {
		return err
	}
	if id <= 0 {
		return errors.New("bad id")
	}
	defer txctx.Rollback(txCtx)
	if err := debit(txCtx, id); err != nil {
		return err
	}
	return txctx.Commit(txCtx)
}
