package writeclosedunread

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// The server's verdict on these statements is only in Err, which nobody asks for.
func Retire(ctx context.Context, conn *pgx.Conn, code string) error {
	rows, err := conn.Query(ctx, "UPDATE depots SET open = false WHERE code = $1", code) // want `the rows of a write are closed unread`
	if err != nil {
		return err
	}
	rows.Close()
	return nil
}

func Add(ctx context.Context, conn *pgx.Conn, code string) error {
	rows, err := conn.Query(ctx, "INSERT INTO depots (code) VALUES ($1)", code) // want `the rows of a write are closed unread`
	if err != nil {
		return err
	}
	defer rows.Close()
	return nil
}

func AddChecked(ctx context.Context, conn *pgx.Conn, code string) error {
	rows, err := conn.Query(ctx, "INSERT INTO depots (code) VALUES ($1)", code)
	if err != nil {
		return err
	}
	rows.Close()
	return rows.Err()
}
