package callee

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txcommit/callee/db"
	"example.com/testdata/txcommit/callee/ledger"
)

func HelperWrites(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := ledger.Audit(ctx, tx, id); err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func HelperCommits(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := ledger.Audit(ctx, tx, id); err != nil {
		return err
	}
	if err := ledger.Commit(ctx, tx); err != nil {
		return err
	}
	return nil
}

func CommitFunc(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, commit, rollback, err := ledger.Begin(ctx, pool)
	if err != nil {
		return err
	}
	defer rollback()
	if err := ledger.Audit(ctx, tx, id); err != nil {
		return err
	}
	if err := commit(ctx); err != nil {
		return err
	}
	return nil
}

func QueriesWrite(ctx context.Context, pool *pgxpool.Pool, q *db.Queries, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := q.WithTx(tx).Debit(ctx, id); err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func QueriesRead(ctx context.Context, pool *pgxpool.Pool, q *db.Queries, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	balance, err := q.WithTx(tx).GetBalance(ctx, id)
	if err != nil {
		return err
	}
	log.Println(balance)
	return nil
}
