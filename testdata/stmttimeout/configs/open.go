package configs

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/stmttimeout/configs/limits"
)

func Unset(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.MaxConns = 20
	return pgxpool.NewWithConfig(ctx, cfg) // want `statement_timeout`
}

func OtherParams(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.ConnConfig.RuntimeParams["lock_timeout"] = "1000"
	return pgxpool.NewWithConfig(ctx, cfg) // want `statement_timeout`
}

func Set(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.ConnConfig.RuntimeParams["statement_timeout"] = "5000"
	return pgxpool.NewWithConfig(ctx, cfg)
}

const timeoutParam = "statement_timeout"

func MapLiteral(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.ConnConfig.RuntimeParams = map[string]string{timeoutParam: "5000"}
	return pgxpool.NewWithConfig(ctx, cfg)
}

func ByHelper(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	limits.Apply(cfg)
	return pgxpool.NewWithConfig(ctx, cfg)
}
