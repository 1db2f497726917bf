package guessed

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func CloseUnlessClosed(ctx context.Context, dsn string) error {
	conn, err := pgx.Connect(ctx, dsn)
	if err != nil {
		return err
	}
	defer func() {
		if !conn.IsClosed() {
			conn.Close(ctx)
		}
	}()
	return conn.Ping(ctx)
}

func SkipIfClosed(ctx context.Context, dsn string) error {
	conn, err := pgx.Connect(ctx, dsn)
	if err != nil {
		return err
	}
	if conn.IsClosed() {
		return nil
	}
	return conn.Close(ctx)
}
