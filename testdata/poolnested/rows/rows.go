package rows

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Shop struct{ pool, archive *pgxpool.Pool }

func (s *Shop) touch(ctx context.Context) error {
	_, err := s.pool.Exec(ctx, "UPDATE shelves SET seen = now()")
	return err
}

// One finding stands for both requests.
func (s *Shop) InLoop(ctx context.Context) error {
	rows, err := s.pool.Query(ctx, "SELECT id FROM shelves")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := s.touch(ctx); err != nil { // want `s.touch asks the pool for a second connection while the first is held by the rows from line \d+`
			return err
		}
		s.pool.Exec(ctx, "DELETE FROM labels")
	}
	return rows.Err()
}

func (s *Shop) AfterOneRow(ctx context.Context) error {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	defer rows.Close()
	if !rows.Next() {
		return rows.Err()
	}
	return s.touch(ctx) // want `second connection`
}

func (s *Shop) AfterTheLoop(ctx context.Context) error {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	defer rows.Close()
	for rows.Next() {
	}
	return s.touch(ctx)
}

func (s *Shop) AfterClose(ctx context.Context) error {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	rows.Next()
	rows.Close()
	return s.touch(ctx)
}

func (s *Shop) AnotherPool(ctx context.Context) {
	rows, _ := s.archive.Query(ctx, "SELECT id FROM shelves")
	for rows.Next() {
		s.touch(ctx)
	}
}

func (s *Shop) InGoroutines(ctx context.Context) {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	for rows.Next() {
		go s.touch(ctx)
	}
}

// The cause is the missing Close.
func (s *Shop) Leaked(ctx context.Context) error {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	if !rows.Next() {
		return rows.Err()
	}
	return s.touch(ctx)
}

func TwoRows(ctx context.Context, pool *pgxpool.Pool, a, b *int) error {
	first := pool.QueryRow(ctx, "SELECT count(*) FROM shelves")
	second := pool.QueryRow(ctx, "SELECT count(*) FROM labels") // want `held by row first`
	return errors.Join(first.Scan(a), second.Scan(b))
}

func (s *Shop) UnderBatch(ctx context.Context, batch *pgx.Batch) error {
	results := s.pool.SendBatch(ctx, batch)
	defer results.Close()
	return s.touch(ctx) // want `held by batch results`
}

type txKey struct{}

type querier interface {
	Query(ctx context.Context, text string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, text string, args ...any) pgx.Row
}

func (s *Shop) querier(ctx context.Context) querier {
	if tx, ok := ctx.Value(txKey{}).(pgx.Tx); ok {
		return tx
	}
	return s.pool
}

func (s *Shop) WithNoTransactionToJoin(ctx context.Context, n *int) {
	rows, _ := s.querier(ctx).Query(ctx, "SELECT id FROM shelves")
	for rows.Next() {
		s.querier(ctx).QueryRow(ctx, "SELECT count(*) FROM labels").Scan(n) // want `second connection`
	}
}
