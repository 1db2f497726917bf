package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type session struct{ tx pgx.Tx }

// touch leaves a transaction in the session that it has already ended.
func (s *session) touch(ctx context.Context, pool *pgxpool.Pool) (err error) {
	if s.tx, err = pool.Begin(ctx); err != nil {
		return err
	}
	return s.tx.Commit(ctx)
}

func AfterCalleeEndedItsOwn(ctx context.Context, pool *pgxpool.Pool) error {
	var s session
	if err := s.touch(ctx, pool); err != nil {
		return err
	}
	_, err := pool.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func OnlyWhereNoneWasBegun(ctx context.Context, pool *pgxpool.Pool, flags func() *bool) error {
	parallel := flags()
	if !*parallel {
		tx, err := pool.Begin(ctx)
		if err != nil {
			return err
		}
		defer tx.Rollback(ctx)
	}
	if *parallel {
		_, err := pool.Exec(ctx, "SELECT id FROM accounts")
		return err
	}
	return nil
}
