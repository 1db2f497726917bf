package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Store struct{ pool *pgxpool.Pool }

func (s *Store) inTx(ctx context.Context, work func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, work)
}

func (s *Store) InOwnRunner(ctx context.Context) error {
	return s.inTx(ctx, func(pgx.Tx) error {
		_, err := s.pool.Exec(ctx, "UPDATE accounts SET balance = 0") // want `s\.pool\.Exec uses the pool while the transaction from line \d+ is open`
		return err
	})
}

func (s *Store) ignoresItsTx(ctx context.Context, _ pgx.Tx) error {
	_, err := s.pool.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func (s *Store) CalleeIgnoresTheTx(ctx context.Context) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		return s.ignoresItsTx(ctx, tx) // want `s\.ignoresItsTx uses the pool while the transaction from line \d+ is open`
	})
}

func (s *Store) BegunOnAcquired(ctx context.Context) error {
	conn, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	return pgx.BeginFunc(ctx, conn, func(pgx.Tx) error {
		_, err := conn.Exec(ctx, "UPDATE accounts SET balance = 0")
		return err
	})
}
