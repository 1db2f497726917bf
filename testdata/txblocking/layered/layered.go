package layered

import (
	"context"

	"example.com/testdata/layers/port"
)

type Service struct {
	db      port.Database
	manager port.Manager
	rates   port.Rates
}

func (s *Service) InUnit(ctx context.Context) error {
	work, err := s.db.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	if err := s.rates.Quote(ctx, "EUR"); err != nil { // want `s.rates.Quote, which calls .* \(see remote/remote.go:\d+\)`
		return err
	}
	return work.Commit(ctx)
}

func (s *Service) AfterUnit(ctx context.Context) error {
	work, err := s.db.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	if err := work.Commit(ctx); err != nil {
		return err
	}
	return s.rates.Quote(ctx, "EUR")
}

func (s *Service) InRunnerOfAnotherPackage(ctx context.Context) (int, error) {
	return port.Atomically(ctx, s.db, func(ctx context.Context, _ port.Stores) (int, error) {
		return 1, s.rates.Quote(ctx, "EUR") // want `s.rates.Quote, which calls`
	})
}

func (s *Service) InOwnRunner(ctx context.Context) (int, error) {
	return within(ctx, s.db, func() (int, error) {
		return 1, s.rates.Quote(ctx, "EUR") // want `s.rates.Quote, which calls`
	})
}

func (s *Service) AfterRunnersUnit(ctx context.Context) (int, error) {
	return after(ctx, s.db, func() (int, error) { return 1, s.rates.Quote(ctx, "EUR") })
}

func (s *Service) InManager(ctx context.Context) error {
	return s.manager.InTx(ctx, func(ctx context.Context) error {
		return s.rates.Quote(ctx, "EUR") // want `s.rates.Quote, which calls`
	})
}

func within[T any](ctx context.Context, db port.Database, fn func() (T, error)) (result T, err error) {
	work, err := db.Begin(ctx)
	if err != nil {
		return result, err
	}
	defer work.Rollback(ctx)
	if result, err = fn(); err != nil {
		return result, err
	}
	return result, work.Commit(ctx)
}

func after[T any](ctx context.Context, db port.Database, fn func() (T, error)) (result T, err error) {
	work, err := db.Begin(ctx)
	if err != nil {
		return result, err
	}
	if err := work.Commit(ctx); err != nil {
		return result, err
	}
	return fn()
}
