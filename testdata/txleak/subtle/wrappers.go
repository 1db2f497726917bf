package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type unit struct {
	tx   pgx.Tx
	done bool
}

func (u *unit) abort(ctx context.Context) {
	if u.done {
		return
	}
	u.done = true
	_ = u.tx.Rollback(ctx)
}

func OwnFlag(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	u := &unit{tx: tx}
	defer u.abort(ctx)
	_, err = tx.Exec(ctx, "SELECT id FROM accounts")
	return err
}

type registry interface{ Add(pgx.Tx) error }

func GivenToUnknownCode(ctx context.Context, pool *pgxpool.Pool, r registry) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if err := r.Add(tx); err != nil {
		_ = tx.Rollback(ctx)
		return err
	}
	return nil
}

func LentToUnknownCode(ctx context.Context, pool *pgxpool.Pool, work func(pgx.Tx) error) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 54`
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func BegunByBatch(ctx context.Context, pool *pgxpool.Pool) error {
	b := &pgx.Batch{}
	b.BeginTx(pgx.TxOptions{}) // want `the transaction is neither committed nor rolled back before the return on line 63`
	b.Queue("UPDATE accounts SET balance = 0")
	return pool.SendBatch(ctx, b).Close()
}

func BegunByBatchAndEnded(ctx context.Context, pool *pgxpool.Pool) error {
	b := &pgx.Batch{}
	b.BeginTx(pgx.TxOptions{})
	b.Queue("UPDATE accounts SET balance = 0")
	br := pool.SendBatch(ctx, b)
	err := br.Close()
	tx := br.Tx()
	if tx == nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}
