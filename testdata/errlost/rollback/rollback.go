package rollback

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type work = func(pgx.Tx) error

func Returned(ctx context.Context, pool *pgxpool.Pool, do work) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if err := do(tx); err != nil {
		return tx.Rollback(ctx) // want `the result of tx.Rollback takes the place of the failure`
	}
	return tx.Commit(ctx)
}

func Shadows(ctx context.Context, pool *pgxpool.Pool, do work) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if err := do(tx); err != nil {
		err := tx.Rollback(ctx) // want `takes the place`
		if err != nil {
			return err
		}
		return err
	}
	return tx.Commit(ctx)
}

func ShadowsAMadeError(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	tag, err := tx.Exec(ctx, "DELETE FROM shelves")
	if err != nil {
		return errors.Join(err, tx.Rollback(ctx))
	}
	if tag.RowsAffected() == 0 {
		err = errors.New("no such shelf")
		err = tx.Rollback(ctx) // want `takes the place`
		return err
	}
	return tx.Commit(ctx)
}

func Deferred(ctx context.Context, pool *pgxpool.Pool, do work) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = tx.Rollback(ctx) // want `takes the place`
		} else {
			err = tx.Commit(ctx)
		}
	}()
	return do(tx)
}

func Finish(ctx context.Context, tx pgx.Tx, err *error) {
	if *err != nil {
		*err = tx.Rollback(ctx) // want `takes the place`
		return
	}
	*err = tx.Commit(ctx)
}

func OnlyItsOwnFailure(ctx context.Context, pool *pgxpool.Pool, do work) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			if undo := tx.Rollback(ctx); undo != nil {
				err = undo
			}
		}
	}()
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

var ErrDryRun = errors.New("dry run")

func OnPurpose(ctx context.Context, pool *pgxpool.Pool, do work, dry bool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := do(tx); err != nil {
		if errors.Is(err, ErrDryRun) {
			return tx.Rollback(ctx)
		}
		return err
	}
	if dry {
		return tx.Rollback(ctx)
	}
	return tx.Commit(ctx)
}

func AfterCommit(ctx context.Context, pool *pgxpool.Pool, do work) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, tx.Rollback(ctx)) // want `tx.Rollback fails after a good Commit`
	}()
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func undo(ctx context.Context, tx pgx.Tx) error { return tx.Rollback(ctx) }

func AfterCommitThroughACallee(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if failed := undo(ctx, tx); failed != nil && err == nil { // want `undo fails after a good Commit`
			err = failed
		}
	}()
	return tx.Commit(ctx)
}

func Forgiven(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if failed := tx.Rollback(ctx); !errors.Is(failed, pgx.ErrTxClosed) {
			err = errors.Join(err, failed)
		}
	}()
	return tx.Commit(ctx)
}

func undoIfOpen(ctx context.Context, tx pgx.Tx) error {
	if err := tx.Rollback(ctx); err != pgx.ErrTxClosed {
		return err
	}
	return nil
}

func ForgivenByACallee(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, undoIfOpen(ctx, tx)) }()
	return tx.Commit(ctx)
}

func Flagged(ctx context.Context, pool *pgxpool.Pool, do work) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	done := false
	defer func() {
		if !done {
			err = errors.Join(err, tx.Rollback(ctx))
		}
	}()
	if err := do(tx); err != nil {
		return err
	}
	done = true
	return tx.Commit(ctx)
}

// txcommit reports the last return of the branch.
func WritesAreLost(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "DELETE FROM shelves"); err != nil {
		err := tx.Rollback(ctx)
		if err != nil {
			return err
		}
		return err
	}
	return tx.Commit(ctx)
}

func Optional(ctx context.Context, tx pgx.Tx, do work) error {
	if err := do(tx); err != nil {
		log.Print(err)
		return tx.Rollback(ctx)
	}
	return tx.Commit(ctx)
}

func Wrapped(ctx context.Context, tx pgx.Tx, do work) error {
	if err := do(tx); err != nil {
		err = tx.Rollback(ctx) // want `an error that wraps nil`
		return fmt.Errorf("restock: %w", err)
	}
	return tx.Commit(ctx)
}

func EitherReason(ctx context.Context, tx pgx.Tx) error {
	if tag, err := tx.Exec(ctx, "DELETE FROM shelves"); err != nil || tag.RowsAffected() == 0 {
		return tx.Rollback(ctx) // want `takes the place of the failure`
	}
	return tx.Commit(ctx)
}

func WrappedWithTheCause(ctx context.Context, tx pgx.Tx, do work) error {
	if err := do(tx); err != nil {
		return fmt.Errorf("%s, and then %w", err.Error(), tx.Rollback(ctx))
	}
	return tx.Commit(ctx)
}
