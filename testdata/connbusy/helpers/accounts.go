package helpers

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/connbusy/helpers/dbutil"
)

func HelperCloses(ctx context.Context, tx pgx.Tx) error {
	rows, err := tx.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	id, err := dbutil.FirstAndClose[int64](rows)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id)
	return err
}

func HelperLeavesOpen(ctx context.Context, tx pgx.Tx) error {
	rows, err := tx.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	id, err := dbutil.First[int64](rows)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id) // want `tx\.Exec fails with "conn busy" while its connection is still taken by the rows from line \d+`
	return err
}

type Job struct{ tx dbutil.Tx }

func (j *Job) EmbeddedTx(ctx context.Context) error {
	rows, err := j.tx.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return err
		}
		if _, err := j.tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil { // want `j\.tx\.Exec fails with "conn busy" while its connection is still taken by the rows from line \d+`
			return err
		}
	}
	return rows.Err()
}

func PoolBehindInterface(ctx context.Context, pool *pgxpool.Pool) error {
	var q dbutil.Querier = pool
	rows, err := q.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return err
		}
		if _, err := q.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
			return err
		}
	}
	return rows.Err()
}
