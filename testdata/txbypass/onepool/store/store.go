package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txbypass/onepool/usecase"
)

type querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}

type accounts struct{ q querier }

func (a accounts) Add(ctx context.Context, amount int64) error {
	_, err := a.q.Exec(ctx, "UPDATE accounts SET balance = balance + $1", amount)
	return err
}

type DB struct{ Pool *pgxpool.Pool }

func (db *DB) Accounts() usecase.Accounts { return accounts{db.Pool} }

func (db *DB) Begin(ctx context.Context) (usecase.Work, error) {
	tx, err := db.Pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return unit{tx}, nil
}

type unit struct{ pgx.Tx }

func (u unit) Accounts() usecase.Accounts { return accounts{u.Tx} }

type Audit struct{ Pool *pgxpool.Pool }

func (a *Audit) Record(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, "INSERT INTO audit DEFAULT VALUES")
	return err
}

func (a *Audit) RecordOnPool(ctx context.Context, _ pgx.Tx) error {
	_, err := a.Pool.Exec(ctx, "INSERT INTO audit DEFAULT VALUES")
	return err
}
