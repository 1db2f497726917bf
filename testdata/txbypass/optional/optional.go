package optional

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Store struct{ pool *pgxpool.Pool }

func (s *Store) put(ctx context.Context, tx pgx.Tx) (err error) {
	if tx == nil {
		if tx, err = s.pool.Begin(ctx); err != nil {
			return err
		}
		defer tx.Rollback(ctx)
	}
	_, err = tx.Exec(ctx, "INSERT INTO payloads DEFAULT VALUES")
	return err
}

func (s *Store) putApart(ctx context.Context) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error { return s.put(ctx, tx) })
}

func (s *Store) Save(ctx context.Context) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if err := s.put(ctx, tx); err != nil {
			return err
		}
		return s.putApart(ctx) // want `s.putApart begins another transaction while`
	})
}
