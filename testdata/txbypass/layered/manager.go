package layered

import (
	"context"

	"example.com/testdata/layers/port"
)

type Service struct {
	manager port.Manager
	events  port.Events
}

func (s *Service) OuterContext(ctx context.Context) error {
	return s.manager.InTx(ctx, func(context.Context) error {
		return s.events.Append(ctx, "paid") // want `s.events.Append is given a context that does not carry`
	})
}

func (s *Service) InnerContext(ctx context.Context) error {
	return s.manager.InTx(ctx, func(inner context.Context) error { return s.events.Append(inner, "paid") })
}

func (s *Service) Afterwards(ctx context.Context) error {
	if err := s.manager.InTx(ctx, func(context.Context) error { return nil }); err != nil {
		return err
	}
	return s.events.Append(ctx, "paid")
}
