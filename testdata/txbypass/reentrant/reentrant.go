package reentrant

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type store struct{ pool *pgxpool.Pool }

type txKey struct{}

func txFrom(ctx context.Context) (pgx.Tx, bool) {
	tx, ok := ctx.Value(txKey{}).(pgx.Tx)
	return tx, ok
}

func (s *store) begin(ctx context.Context, work func(context.Context) error) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := work(context.WithValue(ctx, txKey{}, tx)); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *store) joinOrBegin(ctx context.Context, work func(context.Context) error) error {
	if ctx.Value(txKey{}) != nil {
		return work(ctx)
	}
	return s.begin(ctx, work)
}

func (s *store) exec(ctx context.Context, sql string) (err error) {
	if tx, ok := txFrom(ctx); ok {
		_, err = tx.Exec(ctx, sql)
	} else {
		_, err = s.pool.Exec(ctx, sql)
	}
	return err
}

func (s *store) reset(ctx context.Context) error {
	return s.joinOrBegin(ctx, func(ctx context.Context) error { return s.exec(ctx, "UPDATE accounts SET balance = 0") })
}

func (s *store) resetApart(ctx context.Context) error {
	return s.begin(ctx, func(ctx context.Context) error { return s.exec(ctx, "UPDATE accounts SET balance = 0") })
}

func (s *store) nested(ctx context.Context) error {
	return s.joinOrBegin(ctx, func(ctx context.Context) error {
		if err := s.reset(ctx); err != nil {
			return err
		}
		return s.joinOrBegin(ctx, s.reset)
	})
}

func (s *store) nestedInAnother(ctx context.Context) error {
	return s.joinOrBegin(ctx, func(ctx context.Context) error {
		return s.resetApart(ctx) // want `s\.resetApart begins another transaction while the transaction from line \d+ is open`
	})
}

func (s *store) straightToThePool(ctx context.Context) error {
	return s.joinOrBegin(ctx, func(ctx context.Context) error {
		if err := s.exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
			return err
		}
		_, err := s.pool.Exec(ctx, "UPDATE accounts SET balance = 0") // want `s\.pool\.Exec uses the pool while the transaction from line \d+ is open`
		return err
	})
}
