package subtle

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func RestoredBeforeCommit(ctx context.Context, pool *pgxpool.Pool, limit int) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		_, _ = tx.Exec(ctx, fmt.Sprintf("SET statement_timeout = %d", limit))
		_, err := tx.Exec(ctx, "SET statement_timeout = 30000")
		return err
	})
}
