package subtle

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Swapped(ctx context.Context, pool *pgxpool.Pool) (func(), error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	undo := conn.Release
	defer func() { undo() }()
	if err := conn.Ping(ctx); err != nil {
		return nil, err
	}
	undo = func() {}
	return conn.Release, nil
}
