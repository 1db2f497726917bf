package subtle

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type beginner interface {
	Begin(context.Context) (pgx.Tx, error)
}

var (
	mock beginner
	real *pgxpool.Pool
)

func begin(ctx context.Context, pool *pgxpool.Pool) (pgx.Tx, error) { return pool.Begin(ctx) }

func TestOnAMock(t *testing.T) {
	if tx, err := mock.Begin(t.Context()); err != nil || tx == nil {
		t.Error(err)
	}
}

func TestFails(t *testing.T) {
	if _, err := begin(t.Context(), real); err == nil {
		t.Error("want an error")
	}
}
