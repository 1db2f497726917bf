package variable

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func OlderTested(ctx context.Context, pool *pgxpool.Pool, n *int) error {
	_, err := pool.Exec(ctx, "DELETE FROM labels")
	if err != nil {
		return err
	}
	if pool.QueryRow(ctx, "SELECT count(*) FROM shelves").Scan(n); err != nil { // want `the error of Scan is lost: line \d+ tests another one`
		return err
	}
	return nil
}

func OlderTestedOwnReturned(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "DELETE FROM labels")
	if err != nil {
		return err
	}
	_, second := pool.Exec(ctx, "DELETE FROM shelves") // want `tests another one`
	if err != nil {
		return second
	}
	return nil
}

func BothTestedInTurn(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "DELETE FROM labels")
	_, second := pool.Exec(ctx, "DELETE FROM shelves")
	if err != nil {
		return err
	}
	return second
}

func OlderReturned(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "DELETE FROM labels")
	if err != nil {
		return err
	}
	if _, second := pool.Exec(ctx, "DELETE FROM shelves"); second != nil {
		return err // want `err is nil here, so the failure of pool.Exec on line \d+ passes for success`
	}
	return nil
}

func OlderWrapped(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "DELETE FROM labels")
	if err != nil {
		return err
	}
	if _, second := pool.Exec(ctx, "DELETE FROM shelves"); second != nil {
		return fmt.Errorf("clear shelves: %w", err) // want `fmt.Errorf gets an error that is nil here`
	}
	return nil
}

func CleanUpKeepsTheCause(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "DELETE FROM labels")
	if err != nil {
		if _, second := pool.Exec(ctx, "DELETE FROM shelves"); second != nil {
			return err
		}
	}
	return err
}

func Logged(ctx context.Context, pool *pgxpool.Pool) (err error) {
	if _, optional := pool.Exec(ctx, "DELETE FROM shelves"); optional != nil {
		log.Print(optional)
		return
	}
	return nil
}

func NoRowIsFine(ctx context.Context, pool *pgxpool.Pool, n *int) (err error) {
	if scanErr := pool.QueryRow(ctx, "SELECT id FROM shelves").Scan(n); scanErr != nil {
		if errors.Is(scanErr, pgx.ErrNoRows) {
			return err
		}
		return scanErr
	}
	return nil
}

func SetAgain(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "DELETE FROM labels") // want `line \d+ sets err again`
	_, err = pool.Exec(ctx, "DELETE FROM shelves")
	return err
}

func Discarded(ctx context.Context, pool *pgxpool.Pool) error {
	_, _ = pool.Exec(ctx, "DELETE FROM labels")
	_, err := pool.Exec(ctx, "DELETE FROM shelves")
	_ = err
	_, err = pool.Exec(ctx, "DELETE FROM rooms")
	return err
}

func RepeatedByTheRows(ctx context.Context, pool *pgxpool.Pool) ([]int, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM shelves")
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int])
	return ids, err
}

// The next two are rowserr's and txcommit's.
func OfErr(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM shelves")
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	if rows.Err() != nil {
		return err
	}
	return nil
}

func InATransaction(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, second := tx.Exec(ctx, "DELETE FROM shelves"); second != nil {
		return err
	}
	if third := tx.Commit(ctx); third != nil {
		return err
	}
	return nil
}

func ShadowSet(ctx context.Context, pool *pgxpool.Pool, all bool) (err error) {
	if all {
		if _, err := pool.Exec(ctx, "DELETE FROM shelves"); err != nil {
			err = fmt.Errorf("clear shelves: %w", err) // want `nothing reads err after this`
		}
	}
	return err
}

func ShadowLeftByBreak(ctx context.Context, pool *pgxpool.Pool, ids []int) (err error) {
	for _, id := range ids {
		if _, err := pool.Exec(ctx, "DELETE FROM shelves WHERE id = $1", id); err != nil {
			break
		}
	}
	return err // want `err is nil here`
}

func SkipsFailures(ctx context.Context, pool *pgxpool.Pool, ids []int) (done int, err error) {
	for _, id := range ids {
		if _, err := pool.Exec(ctx, "DELETE FROM shelves WHERE id = $1", id); err != nil {
			continue
		}
		done++
	}
	return done, err
}
