package count

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"
)

var ErrNone = errors.New("no such shelf")

func First(ctx context.Context, pool *pgxpool.Pool) error {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves")
	if tag.RowsAffected() == 0 { // want `the count of rows decides before the error of pool.Exec on line \d+ is looked at`
		return ErrNone
	}
	return err
}

func Replaces(ctx context.Context, pool *pgxpool.Pool) error {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves")
	if n := tag.RowsAffected(); n < 1 { // want `passes for no match`
		err = ErrNone
	}
	return err
}

func AfterOneKindOfError(ctx context.Context, pool *pgxpool.Pool) error {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves")
	if errors.Is(err, context.Canceled) {
		return nil
	}
	if tag.RowsAffected() != 1 { // want `passes for no match`
		return ErrNone
	}
	return err
}

func remove(ctx context.Context, pool *pgxpool.Pool) (int64, error) {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves")
	return tag.RowsAffected(), err
}

func OfACallee(ctx context.Context, pool *pgxpool.Pool) error {
	n, err := remove(ctx, pool)
	if n == 0 { // want `the error of remove`
		return ErrNone
	}
	return err
}

func ErrorFirst(ctx context.Context, pool *pgxpool.Pool) error {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves")
	if err == nil && tag.RowsAffected() == 0 {
		return ErrNone
	}
	return err
}

func ErrorSecond(ctx context.Context, pool *pgxpool.Pool) error {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves")
	if tag.RowsAffected() == 0 && err == nil {
		return ErrNone
	}
	return err
}

func SuccessFirst(ctx context.Context, pool *pgxpool.Pool) error {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves")
	if tag.RowsAffected() > 0 {
		return nil
	}
	return errors.Join(ErrNone, err)
}

func Both(ctx context.Context, pool *pgxpool.Pool) (bool, error) {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves")
	return tag.RowsAffected() > 0, err
}

func Expected(ctx context.Context, pool *pgxpool.Pool, ids []int) error {
	tag, err := pool.Exec(ctx, "DELETE FROM shelves WHERE id = ANY($1)", ids)
	if len(ids) != int(tag.RowsAffected()) { // want `passes for no match`
		return ErrNone
	}
	return err
}
