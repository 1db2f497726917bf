package copythencommitdropped

import (
	"context"
	"io"

	"github.com/jackc/pgx/v5"
)

func Load(ctx context.Context, conn *pgx.Conn, data io.Reader) error {
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Conn().PgConn().CopyFrom(ctx, data, "COPY parcels FROM STDIN"); err != nil {
		return err
	}
	_ = tx.Commit(ctx) // want `the error of tx.Commit never reaches`
	return nil
}
