package methodvalue

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func committer(tx pgx.Tx) func(context.Context) error { return tx.Commit }

func finisher(tx pgx.Tx, dry bool) func(context.Context) error {
	if dry {
		return tx.Rollback
	}
	return tx.Commit
}

func begin(ctx context.Context, pool *pgxpool.Pool) (pgx.Tx, func(context.Context) error, error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return nil, nil, err
	}
	return tx, tx.Commit, nil
}

func beginOnly(ctx context.Context, pool *pgxpool.Pool) (commit, rollback func(context.Context) error, err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return nil, nil, err
	}
	return tx.Commit, tx.Rollback, nil
}

func lock(ctx context.Context, pool *pgxpool.Pool) (func(context.Context) error, error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return tx.Commit, nil
}

func throughCommitter(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return committer(tx)(ctx)
}

func deferredFinisher(ctx context.Context, pool *pgxpool.Pool, dry bool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer finisher(tx, dry)(ctx)
	_, err = tx.Exec(ctx, "SELECT 1")
	return err
}

func deferredRollback(ctx context.Context, pool *pgxpool.Pool) error {
	commit, rollback, err := beginOnly(ctx, pool)
	if err != nil {
		return err
	}
	defer rollback(ctx)
	return commit(ctx)
}

func deferredCommit(ctx context.Context, pool *pgxpool.Pool) error {
	unlock, err := lock(ctx, pool)
	if err != nil {
		return err
	}
	defer unlock(ctx)
	return nil
}

func ownRollback(ctx context.Context, pool *pgxpool.Pool) error {
	tx, commit, err := begin(ctx, pool)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return commit(ctx)
}

func nothingDeferred(ctx context.Context, pool *pgxpool.Pool) error {
	_, commit, err := begin(ctx, pool) // want `has no deferred Rollback`
	if err != nil {
		return err
	}
	return commit(ctx)
}

func passesOn(ctx context.Context, pool *pgxpool.Pool) (func(context.Context) error, error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := tx.Exec(ctx, "SELECT 1"); err != nil {
		_ = tx.Rollback(ctx)
		return nil, err
	}
	return committer(tx), nil
}

func passesOnItself(ctx context.Context, pool *pgxpool.Pool) (func(context.Context) error, error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := tx.Exec(ctx, "SELECT 1"); err != nil {
		_ = tx.Rollback(ctx)
		return nil, err
	}
	return tx.Commit, nil
}

func deferredInLiteral(ctx context.Context, pool *pgxpool.Pool) (err error) {
	unlock, err := lock(ctx, pool)
	if err != nil {
		return err
	}
	defer func() { err = unlock(ctx) }()
	return nil
}

func onlyCommitIsGiven(ctx context.Context, pool *pgxpool.Pool) error {
	unlock, err := lock(ctx, pool)
	if err != nil {
		return err
	}
	return unlock(ctx)
}

type unit struct{ commit, rollback func(context.Context) error }

func newUnit(ctx context.Context, pool *pgxpool.Pool) (*unit, error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return &unit{tx.Commit, tx.Rollback}, nil
}

func inFields(ctx context.Context, pool *pgxpool.Pool) error {
	u, err := newUnit(ctx, pool)
	if err != nil {
		return err
	}
	defer u.rollback(ctx)
	return u.commit(ctx)
}

func ending(tx pgx.Tx, err error) func(context.Context) error {
	if err != nil {
		return tx.Rollback
	}
	return tx.Commit
}

func chosenInDefer(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = ending(tx, err)(ctx) }()
	_, err = tx.Exec(ctx, "SELECT 1")
	return err
}

func rollbackNotDeferred(ctx context.Context, pool *pgxpool.Pool) error {
	commit, _, err := beginOnly(ctx, pool) // want `has no deferred Rollback`
	if err != nil {
		return err
	}
	return commit(ctx)
}

func committedByCaller(ctx context.Context, pool *pgxpool.Pool) error {
	commit, err := passesOn(ctx, pool)
	if err != nil {
		return err
	}
	return commit(ctx)
}
