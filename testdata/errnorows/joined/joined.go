package joined

import (
	"context"
	"database/sql"

	"github.com/jackc/pgx/v5"
)

type User struct{ Name string }

// With the test mended, a missing row would give nil and no error.
func Find(ctx context.Context, conn *pgx.Conn) (*User, error) {
	var user *User
	err := conn.QueryRow(ctx, "SELECT to_json(u) FROM users u").Scan(&user)
	if err != nil && err != sql.ErrNoRows { // want `callers then get nil and no error`
		return nil, err
	}
	return user, nil
}
