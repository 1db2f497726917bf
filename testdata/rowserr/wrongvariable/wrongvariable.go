package wrongvariable

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func tested(ctx context.Context, conn *pgx.Conn) (int, error) {
	rows, err := conn.Query(ctx, "SELECT 1") // want `line 20 returns the wrong variable: err is nil there, and not the error of rows.Err`
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	n := 0
	for rows.Next() {
		n++
	}
	if rows.Err() != nil {
		return 0, err
	}
	return n, nil
}

func bare(ctx context.Context, conn *pgx.Conn) (found bool, err error) {
	rows, err := conn.Query(ctx, "SELECT 1") // want `line 33 returns the wrong variable: err is nil there`
	if err != nil {
		return
	}
	defer rows.Close()
	found = rows.Next()
	if failure := rows.Err(); failure != nil {
		return
	}
	return found, nil
}
