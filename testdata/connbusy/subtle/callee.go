package subtle

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

func debit(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func ThroughCallee(ctx context.Context, tx pgx.Tx) error {
	rows, err := tx.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := debit(ctx, tx); err != nil { // want `debit fails with "conn busy" while its connection is still taken by the rows from line \d+`
			return err
		}
	}
	return rows.Err()
}

func RowNotYetScanned(ctx context.Context, tx pgx.Tx) (id int64, err error) {
	row := tx.QueryRow(ctx, "SELECT id FROM accounts")
	if err := debit(ctx, tx); err != nil { // want `debit fails with "conn busy" while its connection is still taken by the row from line \d+`
		return 0, err
	}
	return id, row.Scan(&id)
}

type querier interface {
	Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
	Query(context.Context, string, ...any) (pgx.Rows, error)
}

func TxBehindInterface(ctx context.Context, tx pgx.Tx) error {
	var q querier = tx
	rows, err := q.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	_, err = q.Exec(ctx, "UPDATE accounts SET balance = 0") // want `q\.Exec fails with "conn busy" while its connection is still taken by the rows from line \d+`
	return err
}

func DeferredCommit(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, tx.Commit(ctx)) }()
	rows, err := tx.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	rows.Next()
	return nil
}
