package allidle

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func PingIdle(ctx context.Context, pool *pgxpool.Pool) (alive int) {
	for _, conn := range pool.AcquireAllIdle(ctx) { // want `the connections from pool.AcquireAllIdle are never released`
		if conn.Ping(ctx) == nil {
			alive++
		}
	}
	return alive
}
