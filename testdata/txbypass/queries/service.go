package queries

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txbypass/queries/db"
)

type Service struct {
	pool *pgxpool.Pool
	q    *db.Queries
}

func New(pool *pgxpool.Pool) *Service { return &Service{pool: pool, q: db.New(pool)} }

func (s *Service) WithTx(ctx context.Context, id int64) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := s.q.WithTx(tx).Debit(ctx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *Service) WithoutTx(ctx context.Context, id int64) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := s.q.Debit(ctx, id); err != nil { // want `s\.q\.Debit uses the pool while transaction tx from line \d+ is open`
		return err
	}
	return tx.Commit(ctx)
}

func BuiltOnTx(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := db.New(tx).Debit(ctx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func Rebound(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	q := db.New(pool)
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	q = q.WithTx(tx)
	if err := q.Debit(ctx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func SecondCallOnOriginal(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	q := db.New(pool)
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	qtx := q.WithTx(tx)
	if _, err := qtx.GetBalance(ctx, id); err != nil {
		return err
	}
	if err := q.Debit(ctx, id); err != nil { // want `q\.Debit uses the pool while transaction tx from line \d+ is open`
		return err
	}
	return tx.Commit(ctx)
}
