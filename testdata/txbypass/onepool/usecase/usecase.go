package usecase

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Accounts interface {
	Add(ctx context.Context, amount int64) error
}

type Work interface {
	Accounts() Accounts
	Commit(ctx context.Context) error
	Rollback(ctx context.Context) error
}

type Database interface {
	Accounts() Accounts
	Begin(ctx context.Context) (Work, error)
}

type Audit interface {
	Record(ctx context.Context, tx pgx.Tx) error
	RecordOnPool(ctx context.Context, tx pgx.Tx) error
}

type Service struct {
	Pool  *pgxpool.Pool
	DB    Database
	Audit Audit
}

func (s *Service) CalleeIgnoresTransaction(ctx context.Context) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		if err := s.Audit.Record(ctx, tx); err != nil {
			return err
		}
		return s.Audit.RecordOnPool(ctx, tx) // want `s.Audit.RecordOnPool uses the pool while .* \(see store/store.go:\d+\)`
	})
}

func (s *Service) BesideUnit(ctx context.Context) error {
	work, err := s.DB.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	if err := work.Accounts().Add(ctx, 1); err != nil {
		return err
	}
	if err := s.DB.Accounts().Add(ctx, 2); err != nil { // want `Add uses the pool while`
		return err
	}
	if err := work.Commit(ctx); err != nil {
		return err
	}
	return s.DB.Accounts().Add(ctx, 3)
}

func (s *Service) BesideRunner(ctx context.Context) (int, error) {
	return atomically(ctx, s.DB, func(work Work) (int, error) {
		if err := work.Accounts().Add(ctx, 1); err != nil {
			return 0, err
		}
		return 1, s.DB.Accounts().Add(ctx, 2) // want `Add uses the pool while`
	})
}

func atomically[T any](ctx context.Context, db Database, fn func(Work) (T, error)) (result T, err error) {
	work, err := db.Begin(ctx)
	if err != nil {
		return result, err
	}
	defer work.Rollback(ctx)
	if result, err = fn(work); err != nil {
		return result, err
	}
	return result, work.Commit(ctx)
}
