package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

type Orders struct{ Row pgx.Row }

func (o Orders) Bare(context.Context, int64) error { return o.Row.Scan() }

func (o Orders) Wrapped(context.Context, int64) error { return fmt.Errorf("order: %w", o.Row.Scan()) }

type Unit struct{ Tx pgx.Tx }

func (u Unit) Do(ctx context.Context, work func() error) error {
	if err := work(); err != nil {
		return fmt.Errorf("rolled back: %v", err)
	}
	return u.Tx.Commit(ctx)
}
