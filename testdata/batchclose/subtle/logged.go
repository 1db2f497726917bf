package subtle

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func finish(br pgx.BatchResults) {
	if err := br.Close(); err != nil {
		log.Print(err)
	}
}

func OnlyLogged(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) error {
	br := pool.SendBatch(ctx, b) // want `batch br is never read and the error of its Close is dropped`
	defer finish(br)
	return nil
}

func LoggedWithNothingToReturn(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) {
	finish(pool.SendBatch(ctx, b))
}
