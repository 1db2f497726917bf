package store

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

// The program puts the limit in the text, in a package that this one does not import.
func Open(ctx context.Context, dsn string) (*pgxpool.Pool, error) {
	cfg, _ := pgxpool.ParseConfig(dsn)
	return pgxpool.NewWithConfig(ctx, cfg)
}
