package helpers

import (
	"context"
	"fmt"
	"maps"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func limit(cfg *pgxpool.Config) *pgxpool.Config {
	cfg.MaxConns = 20
	return cfg
}

func timeOut(cfg *pgx.ConnConfig) { cfg.RuntimeParams["statement_timeout"] = "5s" }

func parse(dsn string) *pgxpool.Config {
	cfg, _ := pgxpool.ParseConfig(dsn)
	return cfg
}

func parseWithTimeout(dsn string) *pgxpool.Config {
	cfg := parse(dsn)
	timeOut(cfg.ConnConfig)
	return cfg
}

func open(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	return pgxpool.NewWithConfig(ctx, cfg)
}

func Origins(ctx context.Context, dsn string, pool *pgxpool.Pool) {
	pgxpool.NewWithConfig(ctx, limit(parse(dsn))) // want `statement_timeout`
	open(ctx, parse(dsn))                         // want `statement_timeout`
	pgxpool.NewWithConfig(ctx, limit(parseWithTimeout(dsn)))
	pgxpool.NewWithConfig(ctx, pool.Config())
	inDSN, _ := pgxpool.ParseConfig(fmt.Sprintf("%s?statement_timeout=%d", dsn, 5000))
	pgxpool.NewWithConfig(ctx, inDSN)
}

func OtherMap(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.ConnConfig.RuntimeParams = map[string]string{"application_name": "shop"}
	return pgxpool.NewWithConfig(ctx, cfg) // want `statement_timeout`
}

func Copied(ctx context.Context, dsn string, params map[string]string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	maps.Copy(cfg.ConnConfig.RuntimeParams, params)
	return pgxpool.NewWithConfig(ctx, cfg)
}

func AnyKey(ctx context.Context, dsn string, key string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.ConnConfig.RuntimeParams[key] = "5s"
	return pgxpool.NewWithConfig(ctx, cfg)
}

func InOptions(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.ConnConfig.RuntimeParams["options"] = "-c statement_timeout=5s"
	return pgxpool.NewWithConfig(ctx, cfg)
}

func InHook(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	cfg.BeforeConnect = func(_ context.Context, c *pgx.ConnConfig) error {
		timeOut(c)
		return nil
	}
	return pgxpool.NewWithConfig(ctx, cfg)
}

func ByOption(ctx context.Context, dsn string, option func(*pgxpool.Config)) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	option(cfg)
	return pgxpool.NewWithConfig(ctx, cfg)
}
