package helpers

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolconfig/helpers/db"
)

func Literals(ctx context.Context, dsn string) {
	db.Open(ctx, new(pgxpool.Config))                     // want `literal`
	pgxpool.NewWithConfig(ctx, db.Defaults())             // want `literal`
	pgconn.ConnectConfig(ctx, &pgconn.Config{Host: "db"}) // want `literal`
	parsed, _ := db.Parse(dsn)
	pgxpool.NewWithConfig(ctx, parsed)

	var filled pgxpool.Config
	filled = *parsed
	pgxpool.NewWithConfig(ctx, &filled)
}

func LiteralInside(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.ConnConfig = &pgx.ConnConfig{}
	return pgxpool.NewWithConfig(ctx, cfg) // want `literal`
}

func LateHelper(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	pool, err := db.Open(ctx, cfg)
	db.Limit(cfg) // want `the pool was made on line`
	return pool, err
}

func StillRead(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	cfg.MaxConnLifetime = time.Hour
	cfg.ConnConfig.Password = ""
	cfg.ConnConfig.RuntimeParams["a"] = "b"
	return pool, err
}

func KeptForLater(ctx context.Context, dsn string, keep func(*pgxpool.Config)) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	cfg.MaxConns = 2
	keep(cfg)
	return pool, err
}

func Retried(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	for {
		if pool, err := pgxpool.NewWithConfig(ctx, cfg); err == nil {
			return pool, nil
		}
		cfg.MaxConns--
	}
}

func InClosure(ctx context.Context, dsn string, retry func(func() (*pgxpool.Pool, error)) (*pgxpool.Pool, error)) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.MaxConns = 2
	return retry(func() (*pgxpool.Pool, error) { return pgxpool.NewWithConfig(ctx, cfg) })
}

func TunedByHelper(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn) // want `never given to a constructor`
	if err != nil {
		return nil, err
	}
	db.Limit(cfg)
	return pgxpool.New(ctx, dsn)
}

func TunedAndRead(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.MaxConns = 2
	log.Print(cfg.MaxConns)
	return pgxpool.New(ctx, dsn)
}

func Given(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	cfg.MinConns++ // want `changing MinConns`
	return pool, err
}

type pooled interface {
	Config() *pgxpool.Config
	Begin(context.Context) (pgx.Tx, error)
}

type provider interface{ Config() *pgxpool.Config }

func Snapshots(ctx context.Context, pool *pgxpool.Pool, conn *pgx.Conn, p pooled, settings provider) {
	cfg := pool.Config()
	cfg.MaxConnLifetime = time.Hour // want `returns a copy`
	log.Print(cfg.MaxConnLifetime)
	db.Limit(pool.Config())         // want `returns a copy`
	conn.Config().Database = "shop" // want `returns a copy`
	p.Config().MaxConns = 2         // want `returns a copy`
	settings.Config().MaxConns = 2

	other := pool.Config().ConnConfig
	other.Database = "postgres"
	pgx.ConnectConfig(ctx, other)
}
