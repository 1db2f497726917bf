package queries

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"example.com/testdata/batchclose/queries/db"
)

func BatchObject(ctx context.Context, q *db.Queries, ids []int64) (failed error) {
	q.DebitAll(ctx, ids).Exec(func(_ int, err error) { failed = errors.Join(failed, err) })
	return failed
}

func ThroughDBTX(ctx context.Context, conn db.DBTX, b *pgx.Batch) error {
	br := conn.SendBatch(ctx, b) // want `batch br is not closed before the return on line \d+`
	_, err := br.Exec()
	return err
}
