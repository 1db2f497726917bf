package txconn

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func afterPooledCommit(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	_, err = tx.Conn().Exec(ctx, "ANALYZE") // want `uses the connection of transaction tx after tx.Commit on line \d+, when the pool may have given it to another caller`
	return err
}

func savedAndReleased(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	raw := conn.Conn().PgConn()
	conn.Release()
	return raw.Ping(ctx) // want `raw.Ping uses the connection of connection conn after conn.Release`
}

func largeObjectAfterCommit(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	objects := tx.LargeObjects()
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	return objects.Unlink(ctx, 7) // want `objects.Unlink uses transaction tx after tx.Commit on line \d+, and fails with ErrTxClosed`
}
