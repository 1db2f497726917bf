package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/layers/port"
)

type querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}

type accounts struct{ q querier }

func (a accounts) Add(ctx context.Context, id, amount int64) error {
	_, err := a.q.Exec(ctx, "UPDATE accounts SET balance = balance + $1 WHERE id = $2", amount, id)
	return err
}

type stores struct{ q querier }

func (s stores) Accounts() port.Accounts { return accounts{s.q} }

type DB struct {
	stores
	pool *pgxpool.Pool
}

func NewDB(pool *pgxpool.Pool) *DB { return &DB{stores{pool}, pool} }

func (db *DB) Begin(ctx context.Context) (port.Work, error) {
	tx, err := db.pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return &unit{stores{tx}, tx}, nil
}

type unit struct {
	stores
	tx pgx.Tx
}

func (u *unit) Commit(ctx context.Context) error   { return u.tx.Commit(ctx) }
func (u *unit) Rollback(ctx context.Context) error { return u.tx.Rollback(ctx) }
