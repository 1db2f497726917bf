package risks

import (
	"context"
	"errors"
	"log"
	"sort"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func ReturnedRawValues(ctx context.Context, pool *pgxpool.Pool) []byte {
	rows, _ := pool.Query(ctx, "SELECT body FROM documents") // rowsclose: nobody
	if !rows.Next() {
		return nil
	}
	return rows.RawValues()[0]
}

func RowsHoldALock(ctx context.Context, pool *pgxpool.Pool) (leads bool, err error) {
	rows, _ := pool.Query(ctx, "SELECT pg_try_advisory_lock(1)") // rowsclose: nobody
	if rows.Next() {
		err = rows.Scan(&leads)
	}
	return leads, err
}

func DiscardedWithSpreadArguments(ctx context.Context, pool *pgxpool.Pool, args ...any) error {
	_, err := pool.Query(ctx, "DELETE FROM sessions WHERE id = $1", args...) // rowsclose: editor
	return err
}

func DiscardedSetting(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Query(ctx, "SET default_transaction_read_only = on") // rowsclose: nobody
	return err
}

type cache struct {
	mu      sync.Mutex
	ids     []int
	loading bool
}

func (c *cache) Replaced(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // rowserr: everyone
	if err != nil {
		return err
	}
	defer rows.Close()
	var ids []int
	for rows.Next() {
		var id int
		if err := rows.Scan(&id); err != nil {
			return err
		}
		ids = append(ids, id)
	}
	sort.Ints(ids)
	c.ids = ids
	return nil
}

func (c *cache) ForgetsToUnlockAlready(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // rowserr: editor
	if err != nil {
		return err
	}
	defer rows.Close()
	c.mu.Lock()
	for rows.Next() {
		if err := rows.Scan(&c.ids); err != nil {
			return err
		}
	}
	c.mu.Unlock()
	return nil
}

func (c *cache) ClearsAFlag(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // rowserr: editor
	if err != nil {
		return err
	}
	defer rows.Close()
	c.loading = true
	for rows.Next() {
		if err := rows.Scan(&c.ids); err != nil {
			return err
		}
	}
	c.loading = false
	return nil
}

func ClosesAChannel(ctx context.Context, pool *pgxpool.Pool, out chan<- bool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // rowserr: editor
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		out <- true
	}
	close(out)
	return nil
}

func UnlocksInSQL(ctx context.Context, conn *pgx.Conn) error {
	rows, err := conn.Query(ctx, "SELECT id FROM accounts") // rowserr: editor
	if err != nil {
		return err
	}
	for rows.Next() {
		var id int
		if err := rows.Scan(&id); err != nil {
			return err
		}
	}
	_, err = conn.Exec(ctx, "SELECT pg_advisory_unlock(1)")
	return err
}

func CommitsTheCallers(ctx context.Context, tx pgx.Tx) error {
	rows, err := tx.Query(ctx, "SELECT id FROM accounts") // rowserr: editor
	if err != nil {
		return err
	}
	for rows.Next() {
		var id int
		if err := rows.Scan(&id); err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}

func CommitsItsOwn(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	rows, err := tx.Query(ctx, "SELECT id FROM accounts") // rowserr: everyone
	if err != nil {
		return err
	}
	for rows.Next() {
		var id int
		if err := rows.Scan(&id); err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}

func RollsBackByAVariable(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = tx.Rollback(ctx)
		}
	}()
	rows, err := tx.Query(ctx, "SELECT id FROM accounts") // rowserr: nobody
	if err != nil {
		return err
	}
	for rows.Next() {
		var id int
		if err = rows.Scan(&id); err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}

func SomeScanErrorsEndTheList(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // rowserr: editor
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var id int
		if err := rows.Scan(&id); errors.As(err, new(pgx.ScanArgError)) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}

func LogsErrAndGoesOn(ctx context.Context, pool *pgxpool.Pool) (n int, _ error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // rowserr: silent
	if err != nil {
		return 0, err
	}
	for rows.Next() {
		n++
	}
	if err := rows.Err(); err != nil {
		log.Print(err)
	}
	return n, nil
}
