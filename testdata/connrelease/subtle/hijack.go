package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func HijackedAndDropped(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	raw := conn.Hijack() // want `connection raw is not closed before the return on line \d+`
	return raw.Ping(ctx)
}

func ClosedUnderneath(ctx context.Context, dsn string) error {
	conn, err := pgx.Connect(ctx, dsn)
	if err != nil {
		return err
	}
	defer conn.PgConn().Close(ctx)
	return conn.Ping(ctx)
}

func Reconnects(ctx context.Context, dsn string) {
	var conn *pgx.Conn
	for ctx.Err() == nil {
		fresh, err := pgx.Connect(ctx, dsn)
		if err != nil {
			continue
		}
		if conn != nil {
			_ = conn.Close(ctx)
		}
		conn = fresh
	}
	if conn != nil {
		_ = conn.Close(ctx)
	}
}
