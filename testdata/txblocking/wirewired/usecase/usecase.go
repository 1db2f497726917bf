package usecase

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Notifier interface {
	Notify(ctx context.Context, text string) error
}

type Direct struct{ notifier Notifier }

func NewDirect(notifier Notifier) *Direct { return &Direct{notifier} }

func (u *Direct) Run(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(pgx.Tx) error {
		return u.notifier.Notify(ctx, "done") // want `u.notifier.Notify, which calls`
	})
}

type Quiet struct{ notifier Notifier }

func NewQuiet(notifier Notifier) *Quiet { return &Quiet{notifier} }

func (u *Quiet) Run(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(pgx.Tx) error { return u.notifier.Notify(ctx, "done") })
}
