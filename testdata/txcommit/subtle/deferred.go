package subtle

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func DeferredCommit(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Commit(ctx) // want `the error of tx\.Commit never reaches the caller`
	_, err = tx.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func ReadOnlyCommitIgnored(ctx context.Context, pool *pgxpool.Pool) (id int64, err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return 0, err
	}
	defer tx.Commit(ctx)
	return id, tx.QueryRow(ctx, "SELECT id FROM accounts").Scan(&id)
}

func commit(ctx context.Context, tx pgx.Tx) error { return tx.Commit(ctx) }

func HelpersErrorDropped(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	_ = commit(ctx, tx) // want `the error of commit never reaches the caller`
	return nil
}

func NoRowToUpdate(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	var id int64
	err = tx.QueryRow(ctx, "UPDATE accounts SET balance = 0 RETURNING id").Scan(&id)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func WritesByBatch(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	b := &pgx.Batch{}
	b.Queue("UPDATE accounts SET balance = 0")
	if err := tx.SendBatch(ctx, b).Close(); err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}
