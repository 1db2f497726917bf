package store

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Get(ctx context.Context, pool *pgxpool.Pool) error {
	return pool.QueryRow(ctx, "SELECT 1").Scan(nil)
}

func Open(ctx context.Context) *pgxpool.Pool { return nil }
