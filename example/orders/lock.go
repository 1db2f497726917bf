package orders

import (
	"context"

	"github.com/jackc/pgx/v5"

	"example.com/shop/cancel"
)

type locked struct {
	tx pgx.Tx
	id string
}

// Lock holds an order's row in a transaction.
func (s *Store) Lock(ctx context.Context, id string) (order cancel.Locked, shipped bool, err error) {
	tx, err := s.db.Begin(ctx)
	if err != nil {
		return nil, false, err
	}
	if err := tx.QueryRow(ctx, "SELECT shipped FROM orders WHERE id = $1 FOR UPDATE", id).Scan(&shipped); err != nil {
		_ = tx.Rollback(ctx)
		return nil, false, err
	}
	return &locked{tx, id}, shipped, nil
}

func (l *locked) Delete(ctx context.Context) error {
	if _, err := l.tx.Exec(ctx, "DELETE FROM orders WHERE id = $1", l.id); err != nil {
		return err
	}
	return l.tx.Commit(ctx)
}

func (l *locked) Unlock(ctx context.Context) { _ = l.tx.Rollback(ctx) }
