package layers

import (
	"context"
	"errors"

	"github.com/jackc/pgconn"
	"github.com/jackc/pgx/v4"
	"github.com/jackc/pgx/v4/pgxpool"

	"example.com/testdata/pgxversion/layers/archive"
	"example.com/testdata/pgxversion/layers/db"
)

func MissingLive(ctx context.Context, q *db.Queries, id int64) bool {
	_, err := q.GetBalance(ctx, id)
	return errors.Is(err, pgx.ErrNoRows) // want `other version`
}

func MissingArchived(ctx context.Context, pool *pgxpool.Pool, id int64) bool {
	_, err := archive.Balance(ctx, pool, id)
	return errors.Is(err, pgx.ErrNoRows)
}

func DuplicateLive(ctx context.Context, q *db.Queries, id int64) bool {
	var pgErr *pgconn.PgError
	return errors.As(q.Debit(ctx, id), &pgErr) // want `other version`
}
