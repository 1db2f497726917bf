package scanner

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type Scanner interface{ Scan(dest ...any) error }

func one(ctx context.Context, conn *pgx.Conn, read func(Scanner) error) error {
	return read(conn.QueryRow(ctx, "SELECT 1, 2"))
}

func Pair(ctx context.Context, conn *pgx.Conn) (a, b int, err error) {
	err = one(ctx, conn, func(row Scanner) error {
		return row.Scan(&a, b) // want `destination b is not a pointer`
	})
	return a, b, err
}
