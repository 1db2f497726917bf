package subtle

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func PoolPerNode(ctx context.Context, dsns []string) error {
	for _, dsn := range dsns {
		pool, err := pgxpool.New(ctx, dsn)
		if err != nil {
			return err
		}
		defer pool.Close()
		if _, err := pool.Exec(ctx, "SELECT id FROM accounts"); err != nil {
			return err
		}
		tx, err := pool.Begin(ctx)
		if err != nil {
			return err
		}
		defer tx.Rollback(ctx)
	}
	return nil
}
