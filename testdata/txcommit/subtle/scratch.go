package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func FailedOrNothingToDo(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	tag, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0")
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return tx.Commit(ctx)
}

func TemporaryTable(ctx context.Context, pool *pgxpool.Pool, ids [][]any) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "CREATE TEMP TABLE wanted (id bigint)"); err != nil {
		return err
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"wanted"}, []string{"id"}, pgx.CopyFromRows(ids))
	return err
}
