package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type releasingRows struct {
	pgx.Rows
	conn *pgxpool.Conn
}

func (r *releasingRows) Close() {
	r.Rows.Close()
	r.conn.Release()
}

func query(ctx context.Context, pool *pgxpool.Pool) (pgx.Rows, error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	rows, _ := conn.Query(ctx, "SELECT id FROM accounts")
	return &releasingRows{rows, conn}, nil
}

func Collected(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := query(ctx, pool)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}
