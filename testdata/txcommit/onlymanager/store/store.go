package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type txKey struct{}

type Manager struct{ Pool *pgxpool.Pool }

// The program has no other manager, so this one is no dry run.
func (m *Manager) InTx(ctx context.Context, fn func(context.Context) error) error {
	tx, err := m.Pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return fn(context.WithValue(ctx, txKey{}, tx)) // want `tx from line \d+ is rolled back even when fn succeeds`
}

func Empty(ctx context.Context) error {
	_, err := ctx.Value(txKey{}).(pgx.Tx).Exec(ctx, "DELETE FROM carts")
	return err
}
