package handover

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
)

func undoIf(ctx context.Context, tx pgx.Tx, failed bool) {
	if failed {
		_ = tx.Rollback(ctx)
	}
}

func HelperEndsOnSomePaths(ctx context.Context, pool *pgxpool.Pool, dry bool) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 23`
	if err != nil {
		return err
	}
	undoIf(ctx, tx, dry)
	return nil
}

func HelperCoversTheOtherPath(ctx context.Context, pool *pgxpool.Pool, dry bool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	undoIf(ctx, tx, dry)
	if dry {
		return nil
	}
	return tx.Commit(ctx)
}

func OpenBesideAnError(ctx context.Context, pool *pgxpool.Pool) (pgx.Tx, error) {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 44`
	if err != nil {
		return nil, err
	}
	if _, err := tx.Exec(ctx, "SELECT id FROM accounts"); err != nil {
		return tx, err
	}
	return tx, nil
}

func registered(t interface{ Cleanup(func()) }, ctx context.Context, pool *pgxpool.Pool) pgx.Tx {
	tx, err := pool.Begin(ctx)
	if err != nil {
		panic(err)
	}
	t.Cleanup(func() { _ = tx.Rollback(ctx) })
	return tx
}

func RegisteredAndReturned(t interface{ Cleanup(func()) }, ctx context.Context, pool *pgxpool.Pool) {
	_, _ = registered(t, ctx, pool).Exec(ctx, "SELECT id FROM accounts")
}

type key struct{}

func joinOrBegin(ctx context.Context, pool *pgxpool.Pool) (tx pgx.Tx, own bool, err error) {
	if tx, ok := ctx.Value(key{}).(pgx.Tx); ok {
		return tx, false, nil
	}
	tx, err = pool.Begin(ctx)
	return tx, true, err
}

func EndsOnlyItsOwn(ctx context.Context, pool *pgxpool.Pool) error {
	tx, own, err := joinOrBegin(ctx, pool)
	if err != nil {
		return err
	}
	if own {
		defer tx.Rollback(ctx)
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil || !own {
		return err
	}
	return tx.Commit(ctx)
}

func ThroughLocalConstructor(ctx context.Context, pool *pgxpool.Pool) error {
	begin := func() (pgx.Tx, error) { return pool.Begin(ctx) }
	tx, err := begin() // want `the transaction is neither committed nor rolled back before the return on line 93`
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func ThroughLocalConstructorDeferred(ctx context.Context, pool *pgxpool.Pool) error {
	begin := func() (pgx.Tx, error) { return pool.Begin(ctx) }
	tx, err := begin()
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return tx.Commit(ctx)
}

func LocalListOfClosers(ctx context.Context, pool *pgxpool.Pool) error {
	var closers []func(context.Context) error
	defer func() {
		for _, end := range closers {
			_ = end(ctx)
		}
	}()
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	closers = append(closers, tx.Rollback)
	_, err = tx.Exec(ctx, "SELECT id FROM accounts")
	return err
}

func InErrgroup(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	var g errgroup.Group
	g.Go(func() error { return tx.Commit(ctx) })
	return g.Wait()
}

func StoredInLocalStruct(ctx context.Context, pool *pgxpool.Pool) error {
	var holder struct{ tx pgx.Tx }
	var err error
	holder.tx, err = pool.Begin(ctx) // want `the transaction is neither committed nor rolled back before the return on line 142`
	if err != nil {
		return err
	}
	if _, err := holder.tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	return holder.tx.Commit(ctx)
}

func CommitsOnlyInDeferOnSuccess(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 158`
	if err != nil {
		return err
	}
	defer func() {
		if err == nil {
			err = tx.Commit(ctx)
		}
	}()
	_, err = tx.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func ShadowedErrorSkipsRollback(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 172`
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = tx.Rollback(ctx)
		}
	}()
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func NilledAfterCommit(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if tx != nil {
			_ = tx.Rollback(ctx)
		}
	}()
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	err = tx.Commit(ctx)
	tx = nil
	return err
}

func CommitsEveryHundred(ctx context.Context, pool *pgxpool.Pool, n int) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback(ctx) }()
	for i := range n {
		if i%100 != 0 {
			continue
		}
		if err := tx.Commit(ctx); err != nil {
			return err
		}
		if tx, err = pool.Begin(ctx); err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}

func ReleaseAfterwards(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer func() { conn.Release() }()
	tx, err := conn.Conn().Begin(ctx)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "SELECT id FROM accounts")
	return err
}
