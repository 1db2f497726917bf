package subtle

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func LeavesOnErr(ctx context.Context, pool *pgxpool.Pool) error {
	rows, _ := pool.Query(ctx, "SELECT id FROM accounts")
	if err := rows.Err(); err != nil {
		return err
	}
	defer rows.Close()
	return nil
}

func OverwrittenRow(ctx context.Context, pool *pgxpool.Pool, all bool) (n int, err error) {
	row := pool.QueryRow(ctx, "SELECT count(*) FROM accounts WHERE balance > 0") // want `the row is not scanned before the return on line \d+`
	if all {
		row = pool.QueryRow(ctx, "SELECT count(*) FROM accounts")
	}
	return n, row.Scan(&n)
}

type scanner interface{ Scan(...any) error }

func scanID(s scanner) (id int64, err error) { return id, s.Scan(&id) }

func ScannedByHelper(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	for rows.Next() {
		if _, err := scanID(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func ScannedByHelperThenLeft(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `the rows are not closed before the return on line \d+`
	if err != nil {
		return err
	}
	for rows.Next() {
		if id, err := scanID(rows); err != nil || id == 1 {
			return err
		}
	}
	return rows.Err()
}
