package forgiven

import (
	"context"
	"errors"

	pgx4 "github.com/jackc/pgx/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type unit struct{ tx pgx.Tx }

func (u unit) Commit(ctx context.Context) error {
	if err := u.tx.Commit(ctx); err != nil && !errors.Is(err, pgx.ErrTxClosed) { // want `ErrTxClosed from u.tx.Commit is turned into success`
		return err
	}
	return nil
}

func cleared(ctx context.Context, tx pgx4.Tx) error {
	err := tx.Commit(ctx) // want `ErrTxClosed from tx.Commit is turned into success`
	if err == pgx4.ErrTxClosed {
		err = nil
	}
	return err
}

func translated(ctx context.Context, tx pgx.Tx) error {
	err := tx.Commit(ctx)
	if errors.Is(err, pgx.ErrTxClosed) {
		return errors.New("the unit is over")
	}
	return err
}

func (u unit) Rollback(ctx context.Context) error {
	if err := u.tx.Rollback(ctx); err != nil && !errors.Is(err, pgx.ErrTxClosed) {
		return err
	}
	return nil
}

func neverRolledBackFirst(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "DELETE FROM tasks")
	if err != nil {
		return err
	}
	if err := tx.Commit(ctx); err != nil && !errors.Is(err, pgx.ErrTxClosed) {
		return err
	}
	return nil
}
