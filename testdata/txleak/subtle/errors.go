package subtle

import (
	"context"
	"fmt"
	"log"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("database: %w", err)
}

func failed(err error) bool { return err != nil }

func notFound(id int64) error { return fmt.Errorf("no account %d", id) }

func WrappedError(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err = wrap(err); err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return tx.Commit(ctx)
}

func JudgedByHelper(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if failed(err) {
		return err
	}
	defer tx.Rollback(ctx)
	return tx.Commit(ctx)
}

func MadeError(ctx context.Context, pool *pgxpool.Pool, id int64) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = tx.Rollback(ctx)
		}
	}()
	if id < 0 {
		return notFound(id)
	}
	return tx.Commit(ctx)
}

func undoOnError(ctx context.Context, tx pgx.Tx, err *error) {
	if *err != nil {
		_ = tx.Rollback(ctx)
	}
}

func ErrorByPointer(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer undoOnError(ctx, tx, &err)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func ErrorByPointerNeverCommitted(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 82`
	if err != nil {
		return err
	}
	defer undoOnError(ctx, tx, &err)
	_, err = tx.Exec(ctx, "SELECT id FROM accounts")
	return err
}

func SameConditionTwice(ctx context.Context, pool *pgxpool.Pool, n int) (err error) {
	var tx pgx.Tx
	if n > 1 {
		if tx, err = pool.Begin(ctx); err != nil {
			return err
		}
	}
	log.Print(n)
	if n > 1 {
		return tx.Commit(ctx)
	}
	return nil
}
