package usecase

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Saver is declared by its consumer, and no implementation names it.
type Saver interface {
	Save(ctx context.Context, tx pgx.Tx) error
}

type Ending struct{ Saver Saver }

func (u *Ending) Run(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	return u.Saver.Save(ctx, tx)
}

type Leaking struct{ Saver Saver }

func (u *Leaking) Run(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back .* \(see store/store.go:\d+\)`
	if err != nil {
		return err
	}
	return u.Saver.Save(ctx, tx)
}
