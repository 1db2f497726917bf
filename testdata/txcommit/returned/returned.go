package returned

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("store: %w", err)
}

func isFatal(err error) bool { return err != nil && !errors.Is(err, pgx.ErrNoRows) }

func wrapped(ctx context.Context, pool *pgxpool.Pool, late bool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if late {
		_, err := tx.Exec(ctx, "DELETE FROM tasks")
		return wrap(err) // want `is not committed`
	}
	return tx.Commit(ctx)
}

func judgedByHelper(ctx context.Context, pool *pgxpool.Pool, loud bool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "DELETE FROM tasks"); isFatal(err) {
		if loud {
			return wrap(err)
		}
		return err
	}
	return tx.Commit(ctx)
}

func committedByDefer(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = tx.Rollback(ctx)
			return
		}
		err = tx.Commit(ctx)
	}()
	_, err = tx.Exec(ctx, "DELETE FROM tasks")
	return err
}

func wrongVariable(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "DELETE FROM tasks")
	if err != nil {
		return err
	}
	if tx.Commit(ctx) != nil { // want `never reaches the caller.*; line \d+ returns the wrong variable: err is nil there, and not the error of tx.Commit`
		return err
	}
	return nil
}

func severalUnset(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = tx.Rollback(ctx)
		} else if err := tx.Commit(ctx); err != nil {
			panic(err)
		}
	}()
	if _, err := tx.Exec(ctx, "DELETE FROM tasks"); err != nil {
		return err // want `fails without setting the error .*; the same on line \d+$`
	}
	if _, err := tx.Exec(ctx, "DELETE FROM owners"); err != nil {
		return err
	}
	return nil
}

func scanned(ctx context.Context, pool *pgxpool.Pool, late bool, id *int) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if late {
		return tx.QueryRow(ctx, "INSERT INTO tasks DEFAULT VALUES RETURNING id").Scan(id) // want `is not committed`
	}
	return tx.Commit(ctx)
}

var errRefused = errors.New("refused")

func refuse(cause error) error { return fmt.Errorf("%w: %w", errRefused, cause) }

func neverNil(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	tag, err := tx.Exec(ctx, "DELETE FROM tasks")
	if tag.RowsAffected() != 1 {
		return refuse(err)
	}
	return tx.Commit(ctx)
}
