package rowto

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type User struct{ ID int64 }

// RowToStructByName fails before it calls Scan when a column has no field, so the rows stay open.
func ByName(ctx context.Context, pool *pgxpool.Pool) ([]User, error) {
	rows, err := pool.Query(ctx, "SELECT * FROM users") // want `the rows are not closed before the return on line 22`
	if err != nil {
		return nil, err
	}
	var users []User
	for rows.Next() {
		u, err := pgx.RowToStructByName[User](rows)
		if err != nil {
			return nil, err
		}
		users = append(users, u)
	}
	return users, rows.Err()
}

// RowTo only calls Scan, whose error closes the rows.
func Plain(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM users")
	if err != nil {
		return nil, err
	}
	var ids []int64
	for rows.Next() {
		id, err := pgx.RowTo[int64](rows)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}
