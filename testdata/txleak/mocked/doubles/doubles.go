package doubles

import (
	"context"

	"github.com/jackc/pgx/v5"

	"example.com/testdata/txleak/mocked/usecase"
)

// Stub is in the manner of moq.
type Stub struct {
	DiscardFunc func(context.Context, pgx.Tx, int64) error
}

func (s *Stub) Discard(ctx context.Context, tx pgx.Tx, cart int64) error {
	return s.DiscardFunc(ctx, tx, cart)
}

var _ usecase.Carts = (*Stub)(nil)
