package db

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

type DB struct{ pool *pgxpool.Pool }

func (d *DB) Run(ctx context.Context, query string, args ...any) error {
	return retry(func() error { return d.run(ctx, "run", query, args...) })
}

func (d *DB) run(ctx context.Context, label, query string, args ...any) error {
	_, err := d.pool.Exec(ctx, query, args...)
	return fmt.Errorf("%s: %w", label, err)
}

func retry(try func() error) error { return try() }

func One[T any](ctx context.Context, d *DB, query string, args ...any) (v T, err error) {
	err = d.pool.QueryRow(ctx, query, args...).Scan(&v)
	return v, err
}

func (d *DB) Rebound(ctx context.Context, query string, args ...any) error {
	return d.Run(ctx, strings.Replace(query, "?", "$1", 1), args...)
}

func (d *DB) ForTenant(ctx context.Context, query string, args ...any) error {
	return d.Run(ctx, query, append(args, "tenant")...)
}
