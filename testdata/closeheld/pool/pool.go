package pool

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func BeforeDeferredRelease(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		pool.Close()
		return err
	}
	defer conn.Release()
	if err := conn.Ping(ctx); err != nil {
		pool.Close() // want `pool.Close closes the pool while one of its connections is held by connection conn from line \d+, and so never returns`
		return err
	}
	return nil
}

func DeferredLast(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	defer pool.Close() // want `held by transaction tx`
	if _, err := tx.Exec(ctx, "DELETE FROM labels"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func DeferredFirst(ctx context.Context, pool *pgxpool.Pool) error {
	defer pool.Close()
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return tx.Commit(ctx)
}

func AfterCommit(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	err = tx.Commit(ctx)
	pool.Close()
	return err
}

type Store struct{ pool, spare *pgxpool.Pool }

func (s *Store) Close() { s.pool.Close() }

func (s *Store) ThroughACallee(ctx context.Context) {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	defer rows.Close()
	if rows.Next() {
		s.Close() // want `held by the rows`
	}
}

func (s *Store) InABody(ctx context.Context) error {
	return pgx.BeginFunc(ctx, s.pool, func(pgx.Tx) error {
		s.Close() // want `held by the transaction`
		return nil
	})
}

func (s *Store) NotThisPoolOrGoroutine(ctx context.Context) error {
	conn, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	s.spare.Close()
	go s.Close()
	return nil
}

func (s *Store) BeforeExit(ctx context.Context) error {
	conn, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	if err := conn.Ping(ctx); err != nil {
		s.Close() // want `never returns`
		log.Fatal(err)
	}
	conn.Release()
	return nil
}

func Hijacked(ctx context.Context, pool *pgxpool.Pool) (*pgx.Conn, error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	own := conn.Hijack()
	pool.Close()
	return own, nil
}

// The cause is the missing Release.
func Leaked(ctx context.Context, pool *pgxpool.Pool) error {
	defer pool.Close()
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}

func withConn(ctx context.Context, pool *pgxpool.Pool, use func(*pgxpool.Conn) error) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	return use(conn)
}

func InACallback(ctx context.Context, pool *pgxpool.Pool) error {
	return withConn(ctx, pool, func(conn *pgxpool.Conn) error {
		err := conn.Ping(ctx)
		if err != nil {
			pool.Close() // want `held by withConn on line \d+`
		}
		return err
	})
}
