package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

type execer interface {
	Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
}

func listen(ctx context.Context, db execer) error {
	_, err := db.Exec(ctx, "LISTEN orders")
	return err
}

func PoolBehindInterface(ctx context.Context, pool *pgxpool.Pool) error {
	return listen(ctx, pool) // want `LISTEN is sent through the pool: notifications go to a connection that is back in the pool`
}

func OneFindingForThePair(ctx context.Context, pool *pgxpool.Pool) {
	_, _ = pool.Exec(ctx, "BEGIN") // want `BEGIN is sent through the pool: each statement takes any connection`
	_, _ = pool.Exec(ctx, "UPDATE accounts SET balance = 0")
	_, _ = pool.Exec(ctx, "COMMIT")
}

func ResetBeforeCommit(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		_, _ = tx.Exec(ctx, "SET ROLE reports")
		_, err := tx.Exec(ctx, "RESET ROLE")
		return err
	})
}

func OnAcquiredTx(ctx context.Context, conn *pgxpool.Conn) error {
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, "SET ROLE reports")
		return err
	})
}
