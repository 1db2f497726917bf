package layered

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/layers/port"
)

type Service struct {
	pool   *pgxpool.Pool
	orders port.Orders
	db     port.Database
}

func (s *Service) NeverEnded(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back`
	if err != nil {
		return err
	}
	return s.orders.Save(ctx, tx, 1)
}

func (s *Service) EndedBehindThePort(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	return s.orders.Settle(ctx, tx, 1)
}

func (s *Service) UnitLeftOpen(ctx context.Context) error {
	work, err := s.db.Begin(ctx) // want `transaction work is neither committed nor rolled back`
	if err != nil {
		return err
	}
	if err := work.Accounts().Add(ctx, 1, 10); err != nil {
		return err
	}
	return work.Commit(ctx)
}

func (s *Service) UnitRolledBack(ctx context.Context) error {
	work, err := s.db.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	if err := work.Accounts().Add(ctx, 1, 10); err != nil {
		return err
	}
	return work.Commit(ctx)
}

// The other path shows that the callback is not meant to end the unit.
func run[T any](ctx context.Context, db port.Database, fn func(port.Stores) (T, error)) (T, error) {
	var zero T
	work, err := db.Begin(ctx) // want `transaction work is neither committed nor rolled back`
	if err != nil {
		return zero, err
	}
	result, err := fn(work)
	if err != nil {
		return zero, err
	}
	return result, work.Commit(ctx)
}

// The fault is the runner's, and is not reported again here.
func (s *Service) ThroughRunner(ctx context.Context) (int, error) {
	return run(ctx, s.db, func(stores port.Stores) (int, error) { return 1, stores.Accounts().Add(ctx, 1, 10) })
}

type shedding struct{ next port.Database }

func (d shedding) Begin(ctx context.Context, limit time.Duration) (port.Work, error) {
	asked := time.Now()
	inner, err := d.next.Begin(ctx) // want `transaction inner is neither committed nor rolled back`
	if err != nil {
		return nil, err
	}
	if time.Since(asked) > limit {
		return nil, errors.New("overloaded")
	}
	return inner, nil
}
