package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Orders struct{ Pool *pgxpool.Pool }

func (o Orders) Find(ctx context.Context, id int64) error {
	return o.Pool.QueryRow(ctx, "SELECT id FROM orders WHERE id = $1", id).Scan(&id)
}

func (o Orders) Flat(ctx context.Context, id int64) error {
	if err := o.Find(ctx, id); err != nil {
		return fmt.Errorf("order %d: %v", id, err)
	}
	return nil
}

type Inline struct{}

func (Inline) Do(ctx context.Context, work func(context.Context) error) error { return work(ctx) }

type NoMail struct{}

func (NoMail) Send(ctx context.Context, _ string) error { return ctx.Err() }
