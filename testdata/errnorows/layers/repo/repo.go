package repo

import (
	"context"
	"database/sql"
	"errors"

	"github.com/jackc/pgx/v5"

	"example.com/testdata/errnorows/layers/db"
)

// Balance reports a missing account as sql.ErrNoRows.
func Balance(ctx context.Context, q *db.Queries, id int64) (int64, error) {
	n, err := q.GetBalance(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, sql.ErrNoRows
	}
	return n, err
}
