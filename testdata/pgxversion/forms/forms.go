package forms

import (
	"context"
	"errors"

	pgconnv4 "github.com/jackc/pgconn"
	pgxv4 "github.com/jackc/pgx/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Asserted(ctx context.Context, pool *pgxpool.Pool) bool {
	switch pool.Ping(ctx).(type) {
	case *pgconnv4.PgError: // want `comes from pgx v5`
		return true
	}
	return false
}

func code(err error) string {
	var pgErr *pgconnv4.PgError
	if errors.As(err, &pgErr) { // want `use the one in github.com/jackc/pgx/v5/pgconn`
		return pgErr.Code
	}
	return ""
}

func InHelper(ctx context.Context, pool *pgxpool.Pool) string { return code(pool.Ping(ctx)) }

func Either(current pgx.Row, old pgxv4.Row) bool {
	return errors.Is(errors.Join(current.Scan(), old.Scan()), pgxv4.ErrNoRows)
}

func Unknown(err error) bool { return errors.Is(err, pgxv4.ErrNoRows) }
