package connpart

import (
	"context"
	"database/sql"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

func Single(ctx context.Context, dsn string) (*pgx.Conn, error) {
	c, _ := pgxpool.ParseConfig(dsn)
	c.MaxConns = 20 // want `setting MaxConns has no effect, since only the config's ConnConfig is used`
	c.MinConns = 2
	return pgx.ConnectConfig(ctx, c.ConnConfig)
}

func Registered(dsn string) (*sql.DB, error) {
	c, _ := pgxpool.ParseConfig(dsn)
	c.MaxConnLifetime = time.Hour // want `setting MaxConnLifetime has no effect`
	return sql.Open("pgx", stdlib.RegisterConnConfig(c.ConnConfig))
}

func Copied(dsn string) *sql.DB {
	c, _ := pgxpool.ParseConfig(dsn)
	c.MaxConns = 20
	db := stdlib.OpenDB(*c.ConnConfig)
	db.SetMaxOpenConns(int(c.MaxConns))
	return db
}

func CheckedThenReturned(ctx context.Context, dsn string) *pgxpool.Config {
	c, _ := pgxpool.ParseConfig(dsn)
	c.MaxConns = 20
	if conn, err := pgx.ConnectConfig(ctx, c.ConnConfig); err == nil {
		conn.Close(ctx)
	}
	return c
}

// The helper serves pools too.
func Shared(ctx context.Context, dsn string) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, CheckedThenReturned(ctx, dsn).ConnConfig)
}
