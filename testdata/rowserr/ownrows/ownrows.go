package ownrows

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type Rows interface {
	Next() bool
	Err() error
}

type adapter struct{ rows pgx.Rows }

func (a *adapter) Next() bool { return a.rows.Next() }
func (a *adapter) Err() error { return a.rows.Err() }

func count(rows Rows, one bool) (n int, err error) {
	if rows.Next() && one {
		return 1, nil
	}
	for rows.Next() {
		n++
	}
	return n, rows.Err()
}

func Count(ctx context.Context, conn *pgx.Conn, one bool) (int, error) {
	rows, err := conn.Query(ctx, "SELECT 1")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	return count(&adapter{rows}, one)
}
