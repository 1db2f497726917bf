package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func ReturnsTheWritesError(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func claim(ctx context.Context, tx pgx.Tx) ([]int64, error) {
	rows, _ := tx.Query(ctx, "UPDATE accounts SET name = 'mine' WHERE name = '' RETURNING id")
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}

func NothingClaimed(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	ids, err := claim(ctx, tx)
	if err != nil {
		return err
	}
	if len(ids) == 0 {
		return nil
	}
	return tx.Commit(ctx)
}

func NoRowsAffected(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	tag, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0")
	if err != nil {
		return err
	}
	if tag.RowsAffected() == 0 {
		return nil
	}
	if tag.RowsAffected() > 0 {
		return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
	}
	return tx.Commit(ctx)
}

func RollsBackAndSucceeds(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		_ = tx.Rollback(ctx)
		return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
	}
	return tx.Commit(ctx)
}

func CommitsInsideBeginFunc(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		return tx.Commit(ctx) // want `tx\.Commit ends a transaction that pgx\.BeginFunc ends itself`
	})
}
