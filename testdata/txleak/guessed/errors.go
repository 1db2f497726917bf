package guessed

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"
)

var (
	ErrEmpty = errors.New("empty cart")
	err      error
)

func SentinelIsAnError(ctx context.Context, pool *pgxpool.Pool, empty bool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			tx.Rollback(ctx)
		}
	}()
	if empty {
		return ErrEmpty
	}
	return tx.Commit(ctx)
}

func SharedErrMayBeNil(ctx context.Context, pool *pgxpool.Pool) error {
	tx, failure := pool.Begin(ctx) // want `transaction tx`
	if failure != nil {
		return failure
	}
	if err == nil {
		return nil
	}
	return tx.Commit(ctx)
}
