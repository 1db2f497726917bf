package helpers

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txleak/helpers/dbutil"
)

func HelperRollsBack(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer dbutil.Cleanup(ctx, tx)
	if err := dbutil.Debit(ctx, tx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func HelperOnlyTraces(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 30`
	if err != nil {
		return err
	}
	defer dbutil.Trace(ctx, tx)
	if err := dbutil.Debit(ctx, tx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func GenericHelper(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer dbutil.Abort(ctx, tx)
	if err := dbutil.Debit(ctx, tx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func MethodValueCalled(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer dbutil.Quietly(ctx, tx.Rollback)
	if err := dbutil.Debit(ctx, tx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func MethodValueNotCalled(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 66`
	if err != nil {
		return err
	}
	defer dbutil.Note(ctx, tx.Rollback)
	if err := dbutil.Debit(ctx, tx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func HelperFinishes(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	return dbutil.Finish(ctx, tx, dbutil.Debit(ctx, tx, id))
}

func CalleeTakesOver(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	return dbutil.DebitAndCommit(ctx, tx, id)
}

func CalleeOnlyBorrows(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 92`
	if err != nil {
		return err
	}
	return dbutil.Debit(ctx, tx, id)
}
