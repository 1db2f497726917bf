package allidle

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func released(ctx context.Context, pool *pgxpool.Pool) {
	for _, conn := range pool.AcquireAllIdle(ctx) {
		_ = conn.Ping(ctx)
		conn.Release()
	}
}

func handedOn(ctx context.Context, pool *pgxpool.Pool) []*pgxpool.Conn {
	return pool.AcquireAllIdle(ctx)
}

func releasedByCaller(ctx context.Context, pool *pgxpool.Pool) {
	for _, conn := range handedOn(ctx, pool) {
		defer conn.Release()
	}
}
