package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txdefer/store/db"
	"example.com/testdata/txdefer/store/dbutil"
)

type Beginner interface {
	Begin(ctx context.Context) (pgx.Tx, error)
}

type Store struct {
	pool    Beginner
	q       *db.Queries
	current pgx.Tx
}

func (s *Store) Run(ctx context.Context, fn func(*db.Queries) error) error {
	tx, err := s.pool.Begin(ctx) // want `transaction tx has no deferred Rollback`
	if err != nil {
		return err
	}
	if err := fn(s.q.WithTx(tx)); err != nil {
		if rbErr := tx.Rollback(ctx); rbErr != nil {
			return errors.Join(err, rbErr)
		}
		return err
	}
	return tx.Commit(ctx)
}

func (s *Store) RunDeferredHelper(ctx context.Context, fn func(*db.Queries) error) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer dbutil.Rollback(ctx, tx)
	if err := fn(s.q.WithTx(tx)); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *Store) DebitMethodValue(ctx context.Context, id int64) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer dbutil.Quietly(ctx, tx.Rollback)
	if err := s.q.WithTx(tx).Debit(ctx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *Store) Hold(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	s.current = tx
	return nil
}

func (s *Store) Finish(ctx context.Context) error { return s.current.Commit(ctx) }

func Load[T any](ctx context.Context, pool *pgxpool.Pool, query string) (T, error) {
	var v T
	tx, err := pool.Begin(ctx) // want `transaction tx has no deferred Rollback`
	if err != nil {
		return v, err
	}
	switch err := tx.QueryRow(ctx, query).Scan(&v); err {
	case nil:
		return v, tx.Commit(ctx)
	default:
		return v, errors.Join(err, tx.Rollback(ctx))
	}
}
