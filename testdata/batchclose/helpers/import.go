package helpers

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/batchclose/helpers/dbutil"
)

func HelperCloses(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) error {
	return dbutil.Finish(pool.SendBatch(ctx, b))
}

func HelperOnlyReads(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) error {
	br := pool.SendBatch(ctx, b) // want `batch br is not closed before the return on line \d+`
	return dbutil.Read(br, b.Len())
}

func HelperReadsCallerCloses(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) error {
	br := pool.SendBatch(ctx, b)
	defer br.Close()
	return dbutil.Read(br, b.Len())
}

func AsCloser(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) (err error) {
	br := pool.SendBatch(ctx, b)
	defer dbutil.CloseInto(br, &err)
	return dbutil.Read(br, b.Len())
}

func ReturnedAndClosed(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) error {
	return dbutil.Send(ctx, pool, b).Close()
}

func ReturnedAndDropped(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) {
	dbutil.Send(ctx, pool, b) // want `the batch is not closed before the function ends on line \d+`
}
