package scanyrow

import (
	"context"

	"github.com/georgysavva/scany/v2/pgxscan"
	"github.com/jackc/pgx/v5/pgxpool"
)

type User struct{ ID int64 }

func All(ctx context.Context, pool *pgxpool.Pool) ([]User, error) {
	rows, err := pool.Query(ctx, "SELECT 1::int8 AS id")
	if err != nil {
		return nil, err
	}
	var users []User
	err = pgxscan.ScanAll(&users, rows)
	return users, err
}

// ScanRow neither advances nor closes.
func First(ctx context.Context, pool *pgxpool.Pool) (u User, err error) {
	rows, err := pool.Query(ctx, "SELECT 1::int8 AS id") // want `the rows are not closed before the return on line 30`
	if err != nil {
		return u, err
	}
	if rows.Next() {
		err = pgxscan.ScanRow(&u, rows)
		return u, err
	}
	return u, rows.Err()
}
