package owntypes

import (
	"context"

	"github.com/jackc/pgx/v5"

	"example.com/testdata/txleak/owntypes/db"
)

type Beginner interface {
	Begin(ctx context.Context) (pgx.Tx, error)
}

type Service struct {
	pool Beginner
	q    *db.Queries
}

func (s *Service) Debit(ctx context.Context, id int64) error {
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

func (s *Service) DebitNoRollback(ctx context.Context, id int64) error {
	tx, err := s.pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 38`
	if err != nil {
		return err
	}
	if err := s.q.WithTx(tx).Debit(ctx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}
