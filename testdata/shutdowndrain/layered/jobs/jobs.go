package jobs

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Sweeper struct{ Pool *pgxpool.Pool }

func (s Sweeper) Work(ctx context.Context) {
	for ctx.Err() == nil {
		s.Pool.Exec(ctx, "DELETE FROM accounts WHERE balance = 0")
	}
}
