package repo

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Ex interface {
	Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
}

func Put(ctx context.Context, e Ex) error {
	_, err := e.Exec(ctx, "UPDATE jobs SET done = true")
	return err
}
func All[T any](ctx context.Context, p *pgxpool.Pool) ([]T, error) {
	rows, _ := p.Query(ctx, "SELECT id FROM jobs")
	return pgx.CollectRows(rows, pgx.RowTo[T])
}

type Users struct{ p *pgxpool.Pool }
type k struct{}

func NewUsers(p *pgxpool.Pool) *Users                     { return &Users{p} }
func With(ctx context.Context, tx pgx.Tx) context.Context { return context.WithValue(ctx, k{}, tx) }
func (u *Users) Touch(ctx context.Context) error          { return Put(ctx, u.p) }
func (u *Users) Aware(ctx context.Context) error {
	if tx, ok := ctx.Value(k{}).(pgx.Tx); ok {
		return Put(ctx, tx)
	}
	return Put(ctx, u.p)
}
