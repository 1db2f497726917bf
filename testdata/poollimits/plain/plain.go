package plain

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
)

func parse(dsn string) *pgxpool.Config {
	cfg, _ := pgxpool.ParseConfig(dsn)
	cfg.MinConns = 1
	return cfg
}

func size(cfg *pgxpool.Config) { cfg.MaxConns = 8 }

func Unset(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	return pgxpool.NewWithConfig(ctx, parse(dsn)) // want `the pool's config has no MaxConns`
}

func ByHelper(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg := parse(dsn)
	size(cfg)
	return pgxpool.NewWithConfig(ctx, cfg)
}

func ByOptions(ctx context.Context, dsn string, options ...func(*pgxpool.Config)) (*pgxpool.Pool, error) {
	cfg := parse(dsn)
	for _, option := range options {
		option(cfg)
	}
	return pgxpool.NewWithConfig(ctx, cfg)
}

func InText(ctx context.Context, dsn string, most int) (*pgxpool.Pool, error) {
	cfg, _ := pgxpool.ParseConfig(fmt.Sprintf("%s?pool_max_conns=%d", dsn, most))
	return pgxpool.NewWithConfig(ctx, cfg)
}

func Given(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	return pgxpool.NewWithConfig(ctx, cfg)
}
