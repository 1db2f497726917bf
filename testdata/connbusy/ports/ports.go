package ports

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Querier interface {
	Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
	Query(context.Context, string, ...any) (pgx.Rows, error)
}

type InTx struct{ q Querier }

func NewInTx(tx pgx.Tx) InTx { return InTx{tx} }

func (r InTx) Sweep(ctx context.Context) error {
	rows, _ := r.q.Query(ctx, "SELECT id FROM accounts")
	defer rows.Close()
	for rows.Next() {
		if _, err := r.q.Exec(ctx, "DELETE FROM carts"); err != nil { // want `r.q.Exec fails with "conn busy"`
			return err
		}
	}
	return rows.Err()
}

type OnPool struct{ q Querier }

func NewOnPool(pool *pgxpool.Pool) OnPool { return OnPool{pool} }

func (r OnPool) Sweep(ctx context.Context) error {
	rows, _ := r.q.Query(ctx, "SELECT id FROM accounts")
	defer rows.Close()
	for rows.Next() {
		if _, err := r.q.Exec(ctx, "DELETE FROM carts"); err != nil {
			return err
		}
	}
	return rows.Err()
}
