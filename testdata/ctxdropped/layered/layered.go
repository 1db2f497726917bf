package layered

import (
	"context"

	"example.com/testdata/layers/port"
)

type Service struct {
	orders  port.Orders
	db      port.Database
	manager port.Manager
	rates   port.Rates
}

func (s *Service) ToPort(ctx context.Context) (int, error) {
	return s.orders.Count(context.Background()) // want `s.orders.Count is given a background context instead of ctx, .* \(see postgres/orders.go:\d+\)`
}

func (s *Service) PassedOn(ctx context.Context) (int, error) { return s.orders.Count(ctx) }

func (s *Service) NoDatabaseBehind(ctx context.Context) error {
	return s.rates.Quote(context.Background(), "EUR")
}

func (s *Service) ToPortOfPort(ctx context.Context) error {
	return s.db.Accounts().Add(context.TODO(), 1, 10) // want `Add is given a background context`
}

func (s *Service) ToManager(ctx context.Context) error {
	return s.manager.InTx(context.Background(), func(context.Context) error { return nil }) // want `s.manager.InTx is given a background context`
}

func (s *Service) ToRunner(ctx context.Context) (int, error) {
	return port.Atomically(context.Background(), s.db, func(context.Context, port.Stores) (int, error) { // want `port.Atomically is given a background context`
		return 1, nil
	})
}

func (s *Service) OneCause(ctx context.Context) (int, error) {
	own := context.Background() // want `this background context stands in for ctx at s.orders.Count and the database calls after it`
	if n, err := s.orders.Count(own); n > 0 {
		return n, err
	}
	return s.orders.Count(own)
}
