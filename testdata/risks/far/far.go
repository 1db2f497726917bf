// Package far holds helpers that are known only by their summaries.
package far

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Cursor struct{ rows pgx.Rows }

func (c *Cursor) Open(ctx context.Context, conn *pgxpool.Conn) (err error) { // want Open:"^borrowed, kept, kept$"
	c.rows, err = conn.Query(ctx, "SELECT id FROM accounts")
	return err
}

func Rows(ctx context.Context, conn *pgxpool.Conn) (pgx.Rows, error) { // want Rows:"^borrowed and in results 1, borrowed and in results 1, genuine$"
	return conn.Query(ctx, "SELECT id FROM accounts")
}

func Count(ctx context.Context, conn *pgxpool.Conn) (n int, err error) { // want Count:"^borrowed, borrowed$"
	err = conn.QueryRow(ctx, "SELECT count(*) FROM accounts").Scan(&n)
	return n, err
}

func EnterTenant(ctx context.Context, conn *pgxpool.Conn) error { // want EnterTenant:"^borrowed, borrowed$"
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, "SET search_path TO tenant")
		return err
	})
}

func TenantConn(ctx context.Context, pool *pgxpool.Pool) (*pgxpool.Conn, error) { // want TenantConn:"^borrowed, borrowed and in results 1, genuine$"
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	if err := EnterTenant(ctx, conn); err != nil {
		conn.Release()
		return nil, err
	}
	return conn, nil
}

func Begin(ctx context.Context, pool *pgxpool.Pool) (pgx.Tx, error) { // want Begin:"^borrowed, borrowed and in results 1, genuine$"
	if pool == nil {
		return nil, errors.New("no pool")
	}
	return pool.Begin(ctx)
}

func BeginUnlessDry(ctx context.Context, pool *pgxpool.Pool, dry bool) (tx pgx.Tx, err error) { // want BeginUnlessDry:"^borrowed, borrowed and in results 1, unknown$"
	if !dry {
		tx, err = pool.Begin(ctx)
	}
	return tx, err
}

func Watch(ctx context.Context, stopped func()) { // want Watch:"^kept, kept$"
	go func() {
		<-ctx.Done()
		stopped()
	}()
}

func Touch(ctx context.Context, pool *pgxpool.Pool) error { // want Touch:"^borrowed, borrowed$"
	_, err := pool.Exec(ctx, "SELECT 1")
	return err
}

func Leak(ctx context.Context, pool *pgxpool.Pool) bool { // want Leak:"^kept, kept$"
	rows, _ := pool.Query(ctx, "SELECT 1")
	return rows.Next()
}
