package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type txKey struct{}

type Manager struct{ Pool *pgxpool.Pool }

func (m *Manager) InTx(ctx context.Context, fn func(context.Context) error) error {
	tx, err := m.Pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := fn(context.WithValue(ctx, txKey{}, tx)); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

type Events struct{ Pool *pgxpool.Pool }

func (e *Events) querier(ctx context.Context) querier {
	if tx, ok := ctx.Value(txKey{}).(pgx.Tx); ok {
		return tx
	}
	return e.Pool
}

func (e *Events) Append(ctx context.Context, text string) error {
	_, err := e.querier(ctx).Exec(ctx, "INSERT INTO events VALUES ($1)", text)
	return err
}
