package drivers

import (
	"context"
	"database/sql"
	"errors"

	v3 "github.com/jackc/pgx"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/lib/pq"
)

func Foreign(ctx context.Context, tx pgx.Tx, row pgx.Row, db *sql.DB, unknown error) []bool {
	var old v3.PgError
	var libpq *pq.Error
	_, asserted := tx.Commit(ctx).(*pq.Error) // want `the error comes from pgx v5, so this error of another driver never matches; use the PgError in github.com/jackc/pgx/v5/pgconn`
	return []bool{
		asserted,
		errors.Is(row.Scan(), v3.ErrNoRows), // want `another driver never matches; use the ErrNoRows in github.com/jackc/pgx/v5`
		errors.As(tx.Commit(ctx), &old),     // want `another driver`
		errors.As(db.Ping(), &libpq),
		errors.As(unknown, &libpq),
	}
}

func Either(ctx context.Context, tx pgx.Tx) bool {
	var libpq *pq.Error
	var own *pgconn.PgError
	err := tx.Commit(ctx)
	return errors.As(err, &libpq) || errors.As(err, &own)
}
