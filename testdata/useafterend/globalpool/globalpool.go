package globalpool

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

var pool *pgxpool.Pool

func Stop(ctx context.Context) {
	pool.Close()
	pool.Exec(ctx, "INSERT INTO logs VALUES ('stopped')") // want `pool.Exec uses the pool after pool.Close`
}
