package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func Listens(ctx context.Context, dsn string) {
	for ctx.Err() == nil {
		conn, err := pgx.Connect(ctx, dsn)
		if err != nil {
			continue
		}
		for err == nil {
			_, err = conn.WaitForNotification(ctx)
		}
		_ = conn.Close(ctx)
	}
}

func WaitsForTheDatabase(ctx context.Context, dsn string) {
	for {
		if conn, err := pgx.Connect(ctx, dsn); err == nil {
			_ = conn.Close(ctx)
			return
		}
	}
}
