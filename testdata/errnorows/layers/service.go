package layers

import (
	"context"
	"database/sql"
	"errors"

	"github.com/jackc/pgx/v5"

	"example.com/testdata/errnorows/layers/db"
	"example.com/testdata/errnorows/layers/repo"
)

func QueriesStdSentinel(ctx context.Context, q *db.Queries, id int64) bool {
	_, err := q.GetBalance(ctx, id)
	return err == sql.ErrNoRows // want `ErrNoRows`
}

func QueriesOwnSentinel(ctx context.Context, q *db.Queries, id int64) bool {
	_, err := q.GetBalance(ctx, id)
	return errors.Is(err, pgx.ErrNoRows)
}

func QueriesExec(ctx context.Context, q *db.Queries, id int64) bool {
	return errors.Is(q.Debit(ctx, id), pgx.ErrNoRows) // want `ErrNoRows`
}

func Translated(ctx context.Context, q *db.Queries, id int64) bool {
	_, err := repo.Balance(ctx, q, id)
	return err == sql.ErrNoRows
}
