package eitherway

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type store struct{ pool *pgxpool.Pool }

type txKey struct{}

func (s *store) query(ctx context.Context, sql string) (pgx.Rows, error) {
	if tx, ok := ctx.Value(txKey{}).(pgx.Tx); ok {
		return tx.Query(ctx, sql)
	}
	return s.pool.Query(ctx, sql)
}

func (s *store) exec(ctx context.Context, sql string) (err error) {
	if tx, ok := ctx.Value(txKey{}).(pgx.Tx); ok {
		_, err = tx.Exec(ctx, sql)
	} else {
		_, err = s.pool.Exec(ctx, sql)
	}
	return err
}

func (s *store) readsPerhapsThroughThePool(ctx context.Context) error {
	rows, err := s.query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := s.exec(ctx, "SELECT 1"); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (s *store) writesOutsideTheTransaction(ctx context.Context) error {
	rows, err := s.query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if _, err := s.pool.Exec(ctx, "UPDATE accounts SET balance = 1"); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (s *store) writesPerhapsThroughThePool(ctx context.Context) error {
	rows, err := s.query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := s.exec(ctx, "UPDATE accounts SET balance = 0"); err != nil { // want `s\.exec fails with "conn busy" whenever the context carries a transaction, which is still taken by the rows from line \d+`
			return err
		}
	}
	return rows.Err()
}

func (s *store) surelyInATransaction(ctx context.Context) error {
	rows, err := ctx.Value(txKey{}).(pgx.Tx).Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := s.exec(ctx, "UPDATE accounts SET balance = 0"); err != nil { // want `s\.exec fails with "conn busy" while its connection is still taken by the rows from line \d+`
			return err
		}
	}
	return rows.Err()
}
