package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func BatchClosedOutside(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) (n int, err error) {
	br := pool.SendBatch(ctx, b)
	func() {
		rows, _ := br.Query()
		for rows.Next() {
			n++
		}
	}()
	return n, br.Close()
}
