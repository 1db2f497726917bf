package flows

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Shadowed(ctx context.Context, pool *pgxpool.Pool, errors int) bool {
	return errors > 3 || pool.Ping(ctx) == context.Canceled // want `may wrap`
}
