package risks

import (
	"context"
	"log"
	"net/http"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/risks/far"
)

type repository interface {
	Save(context.Context, pgx.Tx) error
}

func LentAndThenCommitted(w http.ResponseWriter, r *http.Request, pool *pgxpool.Pool, repo repository) {
	tx, err := pool.Begin(r.Context()) // txleak: everyone
	if err != nil {
		return
	}
	if err := repo.Save(r.Context(), tx); err != nil {
		http.Error(w, "not saved", http.StatusInternalServerError)
		return
	}
	if err := tx.Commit(r.Context()); err != nil {
		log.Print(err)
	}
}

func LentForGood(ctx context.Context, pool *pgxpool.Pool, repo repository, later bool) error {
	tx, err := pool.Begin(ctx) // txleak: editor
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "SELECT 1"); err != nil {
		return err
	}
	if later {
		return repo.Save(ctx, tx)
	}
	return tx.Commit(ctx)
}

func FromAPlainWrapper(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := far.Begin(ctx, pool) // txleak: everyone
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "SELECT 1"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func FromAWrapperThatMayGiveNil(ctx context.Context, pool *pgxpool.Pool, dry bool) error {
	tx, err := far.BeginUnlessDry(ctx, pool, dry) // txleak: editor
	if err != nil {
		return err
	}
	if tx == nil {
		return nil
	}
	if _, err := tx.Exec(ctx, "SELECT 1"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func HoldsALock(ctx context.Context, pool *pgxpool.Pool) (leads bool, err error) {
	tx, err := pool.Begin(ctx) // txleak: editor
	if err != nil {
		return false, err
	}
	err = tx.QueryRow(ctx, "SELECT pg_try_advisory_xact_lock(1)").Scan(&leads)
	return leads, err
}

func ReturnedLargeObject(ctx context.Context, pool *pgxpool.Pool, oid uint32) (*pgx.LargeObject, error) {
	tx, err := pool.Begin(ctx) // txleak: nobody
	if err != nil {
		return nil, err
	}
	objects := tx.LargeObjects()
	return objects.Open(ctx, oid, pgx.LargeObjectModeRead)
}

func FinishedByAGoroutine(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx) // txleak: nobody
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "SELECT 1"); err != nil {
		return err
	}
	go tx.Commit(ctx)
	return nil
}

func ReleasedBeforeTheRollback(ctx context.Context, pool *pgxpool.Pool, skip bool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	tx, err := conn.Begin(ctx) // txleak: nobody
	if err != nil {
		return err
	}
	if skip {
		return context.Canceled
	}
	defer conn.Release()
	if _, err := tx.Exec(ctx, "SELECT 1"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func LateDeferInAClosure(ctx context.Context, pool *pgxpool.Pool, skip bool) error {
	tx, err := pool.Begin(ctx) // txleak: everyone
	if err != nil {
		return err
	}
	if skip {
		return context.Canceled
	}
	defer func() { _ = tx.Rollback(context.Background()) }()
	return tx.Commit(ctx)
}

func LateDeferWithALaterVariable(ctx context.Context, pool *pgxpool.Pool, skip bool) error {
	tx, err := pool.Begin(ctx) // txleak: editor
	if err != nil {
		return err
	}
	if skip {
		return context.Canceled
	}
	detached := context.WithoutCancel(ctx)
	defer tx.Rollback(detached)
	return tx.Commit(ctx)
}

func LateDeferWithAReassignedVariable(ctx context.Context, pool *pgxpool.Pool, skip bool) error {
	tx, err := pool.Begin(ctx) // txleak: editor
	if err != nil {
		return err
	}
	if skip {
		return context.Canceled
	}
	ctx = context.WithoutCancel(ctx)
	defer tx.Rollback(ctx)
	return tx.Commit(ctx)
}

func rollbackUnlessDone(ctx context.Context, tx pgx.Tx) {
	if ctx.Err() == nil {
		_ = tx.Rollback(ctx)
	}
}

func RollbackInAHelper(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer rollbackUnlessDone(ctx, tx) // rollbackctx: editor
	return tx.Commit(ctx)
}
