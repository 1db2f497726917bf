package db

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Open(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	return pgxpool.NewWithConfig(ctx, cfg)
}

func Limit(cfg *pgxpool.Config) { cfg.MaxConns = 20 }

func Defaults() *pgxpool.Config { return &pgxpool.Config{MaxConns: 20} }

func Parse(dsn string) (*pgxpool.Config, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return &pgxpool.Config{}, err
	}
	return cfg, nil
}
