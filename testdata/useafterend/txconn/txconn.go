package txconn

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Tx.Conn is the connection itself, which outlives the transaction.
func AfterCommit(ctx context.Context, conn *pgx.Conn) error {
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	_, err = tx.Conn().Exec(ctx, "ANALYZE accounts")
	return err
}

func Finish(ctx context.Context, tx pgx.Tx) error {
	raw := tx.Conn()
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	_, err := raw.Exec(ctx, "SELECT pg_advisory_unlock_all()")
	return err
}

// After Hijack the connection underneath belongs to the caller.
func Hijacked(ctx context.Context, pool *pgxpool.Pool) error {
	pooled, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	raw := pooled.Conn()
	defer pooled.Hijack().Close(ctx)
	_, err = raw.Exec(ctx, "LISTEN jobs")
	return err
}

// Conn on a released connection panics.
func Released(ctx context.Context, pool *pgxpool.Pool) (uint32, error) {
	pooled, err := pool.Acquire(ctx)
	if err != nil {
		return 0, err
	}
	pooled.Release()
	return pooled.Conn().PgConn().PID(), nil // want `pooled.Conn uses connection pooled after pooled.Release on line 51, and panics`
}

func RowsAfterCommit(ctx context.Context, tx pgx.Tx) (n int, err error) {
	if err := tx.Commit(ctx); err != nil {
		return 0, err
	}
	err = tx.Conn().QueryRow(ctx, "SELECT 1").Scan(&n)
	return n, err
}

func RowsAfterHijack(ctx context.Context, pooled *pgxpool.Conn) (n int, err error) {
	raw := pooled.Conn()
	defer pooled.Hijack().Close(ctx)
	err = raw.QueryRow(ctx, "SELECT 1").Scan(&n)
	return n, err
}
