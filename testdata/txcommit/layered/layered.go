package layered

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/layers/port"
)

type Service struct {
	pool   *pgxpool.Pool
	orders port.Orders
	db     port.Database
}

func (s *Service) WriteBehindThePort(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return s.orders.Save(ctx, tx, 1) // want `tx from line \d+ is not committed`
}

func (s *Service) CommitBehindThePort(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return s.orders.Settle(ctx, tx, 1)
}

func (s *Service) UnitNotCommitted(ctx context.Context) error {
	work, err := s.db.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	if err := work.Accounts().Add(ctx, 1, 10); err != nil {
		return err
	}
	return nil // want `work from line \d+ is not committed`
}

func (s *Service) UnitCommitDropped(ctx context.Context) error {
	work, err := s.db.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	if err := work.Accounts().Add(ctx, 1, 10); err != nil {
		return err
	}
	work.Commit(ctx) // want `the error of work.Commit never reaches the caller`
	return nil
}

func (s *Service) RunnerCommits(ctx context.Context) (int, error) {
	return port.Atomically(ctx, s.db, func(ctx context.Context, stores port.Stores) (int, error) {
		return 1, stores.Accounts().Add(ctx, 1, 10)
	})
}

type swallowing struct{ next port.Work }

func (w swallowing) Commit(ctx context.Context) error {
	if err := w.next.Commit(ctx); err != nil { // want `the error of w.next.Commit never reaches the caller`
		log.Print(err)
	}
	return nil
}
