package forms

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

func plain(ctx context.Context, dsn string) error {
	conn, err := pgx.Connect(ctx, dsn) // want `opens a single connection`
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return conn.Ping(ctx)
}

func pooled(ctx context.Context, dsn string) error {
	pool, err := pgxpool.New(ctx, dsn)
	if err != nil {
		return err
	}
	defer pool.Close()
	return pool.Ping(ctx)
}

func withConfig(ctx context.Context, dsn string) (*pgx.Conn, error) {
	cfg, err := pgx.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	return pgx.ConnectConfig(ctx, cfg) // want `opens a single connection`
}

func validate(dsn string) error {
	_, err := pgx.ParseConfig(dsn)
	return err
}

func withOptions(ctx context.Context, dsn string) (*pgx.Conn, error) {
	return pgx.ConnectWithOptions(ctx, dsn, pgx.ParseConfigOptions{}) // want `opens a single connection`
}

func second(ctx context.Context, dsn string) (*pgx.Conn, error) {
	return pgx.Connect2(ctx, dsn, pgx.ConnectOptions2{}) // want `opens a single connection`
}

func replication(ctx context.Context, dsn string) (*pgconn.PgConn, error) {
	return pgconn.Connect(ctx, dsn)
}

func dedicated(ctx context.Context, pool *pgxpool.Pool) (*pgx.Conn, error) {
	c, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	return c.Hijack(), nil
}
