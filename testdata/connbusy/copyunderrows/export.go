package copyunderrows

import (
	"context"
	"io"

	"github.com/jackc/pgx/v5"
)

func CopyUnderRows(ctx context.Context, conn *pgx.Conn, w io.Writer) error {
	rows, _ := conn.Query(ctx, "SELECT id FROM exports")
	defer rows.Close()
	for rows.Next() {
		if _, err := conn.PgConn().CopyTo(ctx, w, "COPY accounts TO STDOUT"); err != nil { // want `CopyTo fails with "conn busy"`
			return err
		}
	}
	return rows.Err()
}

func CopyAfterRows(ctx context.Context, conn *pgx.Conn, w io.Writer) error {
	rows, _ := conn.Query(ctx, "SELECT id FROM exports")
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil || len(ids) == 0 {
		return err
	}
	_, err = conn.PgConn().CopyTo(ctx, w, "COPY accounts TO STDOUT")
	return err
}
