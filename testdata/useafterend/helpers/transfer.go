package helpers

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/useafterend/helpers/dbutil"
)

func AfterHelperCommits(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := dbutil.Commit(ctx, tx); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "INSERT INTO audit (account_id) VALUES ($1)", id) // want `tx\.Exec uses transaction tx after dbutil\.Commit on line \d+, and fails with ErrTxClosed`
	return err
}

func AfterHelperBorrows(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := dbutil.Debit(ctx, tx, id); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "INSERT INTO audit (account_id) VALUES ($1)", id); err != nil {
		return err
	}
	return dbutil.Commit(ctx, tx)
}
