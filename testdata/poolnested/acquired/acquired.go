package acquired

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Beside(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	_, err = pool.Exec(ctx, "ANALYZE shelves") // want `held by connection conn`
	return err
}

func InAcquireFunc(ctx context.Context, pool *pgxpool.Pool) error {
	return pool.AcquireFunc(ctx, func(*pgxpool.Conn) error {
		return pool.Ping(ctx) // want `second connection`
	})
}

func Released(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	conn.Release()
	return pool.Ping(ctx)
}

func analyze(ctx context.Context, pool *pgxpool.Pool, conn *pgxpool.Conn) (err error) {
	if conn != nil {
		_, err = conn.Exec(ctx, "ANALYZE shelves")
	} else {
		_, err = pool.Exec(ctx, "ANALYZE shelves")
	}
	return err
}

func CalleePrefersTheConnection(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	return analyze(ctx, pool, conn)
}

func Listens(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	for {
		if _, err := conn.Conn().WaitForNotification(ctx); err != nil {
			return err
		}
		pool.Exec(ctx, "DELETE FROM labels")
	}
}

func lock(ctx context.Context, pool *pgxpool.Pool) (unlock func(), err error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(1)"); err != nil {
		conn.Release()
		return nil, err
	}
	return conn.Release, nil
}

func UnderALock(ctx context.Context, pool *pgxpool.Pool) error {
	unlock, err := lock(ctx, pool)
	if err != nil {
		return err
	}
	defer unlock()
	return pool.Ping(ctx)
}

// This is txbypass's.
func BesideATransaction(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	pool.Exec(ctx, "DELETE FROM labels")
	return tx.Commit(ctx)
}
