package owned

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"

	"example.com/testdata/connrelease/owned/locks"
)

func Unlocked(ctx context.Context, pool *pgxpool.Pool) error {
	l, err := locks.Take(ctx, pool, 1)
	if err != nil {
		return err
	}
	defer l.Unlock(ctx)
	return l.Alive(ctx)
}

func NeverUnlocked(ctx context.Context, pool *pgxpool.Pool) error {
	l, err := locks.Take(ctx, pool, 1) // want `the connection in l is not released before the return on line \d+`
	if err != nil {
		return err
	}
	return l.Alive(ctx)
}

func ReleaseFunc(ctx context.Context, pool *pgxpool.Pool) error {
	conn, release, err := locks.Borrow(ctx, pool)
	if err != nil {
		return err
	}
	defer release()
	return conn.Ping(ctx)
}

func ReleaseFuncDropped(ctx context.Context, pool *pgxpool.Pool) error {
	conn, _, err := locks.Borrow(ctx, pool) // want `the connection is not released before the return on line \d+`
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}

func listen(ctx context.Context, conn *pgxpool.Conn) {
	defer conn.Release()
	for {
		if _, err := conn.Conn().WaitForNotification(ctx); err != nil {
			return
		}
	}
}

func ToListener(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	go listen(ctx, conn)
	return nil
}

func StopHook(ctx context.Context, pool *pgxpool.Pool, lc fx.Lifecycle) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	lc.Append(fx.Hook{OnStop: func(context.Context) error {
		conn.Release()
		return nil
	}})
	return conn.Ping(ctx)
}

func StopHookOnlyLogs(ctx context.Context, pool *pgxpool.Pool, lc fx.Lifecycle) error {
	conn, err := pool.Acquire(ctx) // want `connection conn is not released before the return on line \d+`
	if err != nil {
		return err
	}
	lc.Append(fx.Hook{OnStop: func(context.Context) error {
		log.Println("stopping")
		return nil
	}})
	return conn.Ping(ctx)
}

func UntilDone(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, conn.Release)
	return nil
}
