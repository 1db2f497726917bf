package unused

import (
	"context"
	"database/sql"
	"log"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"example.com/testdata/poolconfig/unused/postgres"
)

func fromDSN(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn) // want `config|no effect`
	if err != nil {
		return nil, err
	}
	cfg.MaxConns = 20
	return pgxpool.New(ctx, dsn)
}

func fromConnString(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn) // want `config|no effect`
	if err != nil {
		return nil, err
	}
	cfg.MaxConns = 20
	return pgxpool.New(ctx, cfg.ConnString())
}

func throughHelper(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.MaxConns = 20
	return postgres.Open(ctx, cfg)
}

func logHost(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	log.Printf("database host: %s", cfg.ConnConfig.Host)
	return pgxpool.New(ctx, dsn)
}

type factory struct{ cfg *pgxpool.Config }

func (f *factory) load(dsn string) error {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return err
	}
	cfg.MaxConns = 20
	f.cfg = cfg
	return nil
}

func throughSQL(dsn string) (*sql.DB, error) {
	cfg, err := pgx.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.ConnectTimeout = time.Second
	return stdlib.OpenDB(*cfg), nil
}
