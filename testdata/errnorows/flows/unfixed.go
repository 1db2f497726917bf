package flows

import (
	"context"
	"database/sql"
	"errors"

	"github.com/jackc/pgx/v5"

	"example.com/testdata/errnorows/flows/store"
)

func Never(ctx context.Context, s store.Store, p *store.Postgres, rows pgx.Rows) []bool {
	_, collected := pgx.CollectRows(rows, pgx.RowTo[int])
	return []bool{
		errors.Is(s.Purge(ctx), pgx.ErrNoRows),                                   // want `never ErrNoRows`
		errors.Is(collected, sql.ErrNoRows),                                      // want `never ErrNoRows`
		errors.Is(p.InTx(ctx, func(pgx.Tx) error { return nil }), pgx.ErrNoRows), // want `never ErrNoRows`
		errors.Is(p.InTx(ctx, func(pgx.Tx) error { return s.Get(ctx) }), pgx.ErrNoRows),
	}
}

func PartlyUnknown(ctx context.Context, s store.Store, cache store.Cache) bool {
	err := s.Purge(ctx)
	if err == nil {
		err = cache.Lookup()
	}
	return errors.Is(err, pgx.ErrNoRows)
}

func missing(err error) bool { return errors.Is(err, pgx.ErrNoRows) }

func GeneralHelper(ctx context.Context, s store.Store) bool { return missing(s.Purge(ctx)) }

func OnlyDatabaseSQL(db *sql.DB) bool {
	_, err := db.Exec("DELETE FROM accounts")
	return err == sql.ErrNoRows // want `this error is never`
}

type either interface{ Scan(...any) error }

func scan(row either) bool { return row.Scan() == sql.ErrNoRows }

func EitherDriver(native pgx.Row, std *sql.Row) bool { return scan(native) || scan(std) }

func Batched(results pgx.BatchResults) bool { return errors.Is(results.Close(), pgx.ErrNoRows) }
