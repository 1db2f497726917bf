package callee

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txbypass/callee/audit"
)

type txKey struct{}

type Repo struct {
	pool    *pgxpool.Pool
	archive *pgxpool.Pool
}

func (r *Repo) balance(ctx context.Context, id int64) (n int64, err error) {
	err = r.pool.QueryRow(ctx, "SELECT balance FROM accounts WHERE id = $1", id).Scan(&n)
	return n, err
}

func (r *Repo) execer(ctx context.Context) audit.Execer {
	if tx, ok := ctx.Value(txKey{}).(pgx.Tx); ok {
		return tx
	}
	return r.pool
}

func (r *Repo) debit(ctx context.Context, id int64) error {
	_, err := r.execer(ctx).Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id)
	return err
}

func (r *Repo) credit(ctx context.Context, tx pgx.Tx, id int64) error {
	var db audit.Execer = r.pool
	if tx != nil {
		db = tx
	}
	_, err := db.Exec(ctx, "UPDATE accounts SET balance = balance + 1 WHERE id = $1", id)
	return err
}

func (r *Repo) MethodUsesPool(ctx context.Context, id int64) error {
	tx, err := r.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	n, err := r.balance(ctx, id) // want `r\.balance uses the pool while transaction tx from line \d+ is open`
	if err != nil {
		return err
	}
	if n < 0 {
		return errors.New("overdrawn")
	}
	return tx.Commit(ctx)
}

func (r *Repo) HelperGivenPool(ctx context.Context, id int64) error {
	tx, err := r.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	if err := audit.Record(ctx, r.pool, id); err != nil { // want `audit\.Record uses the pool while transaction tx from line \d+ is open`
		return err
	}
	return tx.Commit(ctx)
}

func (r *Repo) HelperGivenTx(ctx context.Context, id int64) error {
	tx, err := r.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := audit.Record(ctx, tx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (r *Repo) OtherPool(ctx context.Context, id int64) error {
	tx, err := r.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	if _, err := r.archive.Exec(ctx, "INSERT INTO audit (account_id) VALUES ($1)", id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (r *Repo) TxFromContext(ctx context.Context, id int64) error {
	tx, err := r.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := r.debit(context.WithValue(ctx, txKey{}, tx), id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (r *Repo) TxFromArgument(ctx context.Context, id int64) error {
	tx, err := r.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := r.credit(ctx, tx, id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}
