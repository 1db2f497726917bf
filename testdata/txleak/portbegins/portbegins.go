package portbegins

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// A store is known only by its interface, as a port of a hexagonal design is.
type store interface {
	BeginStateTransaction(ctx context.Context) (pgx.Tx, error)
	CurrentTransaction(ctx context.Context) (pgx.Tx, error)
	Rollback(ctx context.Context, tx pgx.Tx) error
}

func leaks(ctx context.Context, s store) error {
	tx, err := s.BeginStateTransaction(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 23`
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func rollsBackThroughThePort(ctx context.Context, s store) error {
	tx, err := s.BeginStateTransaction(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return errors.Join(err, s.Rollback(ctx, tx))
	}
	return tx.Commit(ctx)
}

func borrows(ctx context.Context, s store) error {
	tx, err := s.CurrentTransaction(ctx)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}
