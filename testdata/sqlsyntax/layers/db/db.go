package db

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

const Broken = "SELECT id FROM trains WHERE (seats > 0"

func Listing(table string) string { return "SELECT id, FROM " + table }

type DB struct{ Pool *pgxpool.Pool }

func (db DB) Run(ctx context.Context, sql string, args ...any) error {
	_, err := db.Pool.Exec(ctx, "/* railway */ "+sql, args...)
	return err
}

// Clear is at fault whatever it is given, so its callers are not.
func (db DB) Clear(ctx context.Context, table string) error {
	_, err := db.Pool.Exec(ctx, "DELETE * FROM "+table) // want `at "\*"`
	return err
}
