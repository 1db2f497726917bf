// Package risks says, beside each finding, who is offered its edit: everyone, the editor alone, or nobody.
package risks

import (
	"context"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/risks/far"
)

func ValueFromAHelper(ctx context.Context, pool *pgxpool.Pool) (int, error) {
	conn, err := pool.Acquire(ctx) // connrelease: everyone
	if err != nil {
		return 0, err
	}
	return far.Count(ctx, conn)
}

func CollectedStructs(ctx context.Context, pool *pgxpool.Pool) ([]map[string]any, error) {
	conn, err := pool.Acquire(ctx) // connrelease: everyone
	if err != nil {
		return nil, err
	}
	rows, _ := conn.Query(ctx, "SELECT * FROM accounts")
	return pgx.CollectRows(rows, pgx.RowToMap)
}

func RowsFromAHelper(ctx context.Context, pool *pgxpool.Pool) (pgx.Rows, error) {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return nil, err
	}
	return far.Rows(ctx, conn)
}

func RowsKeptByAHelper(ctx context.Context, pool *pgxpool.Pool, cursor *far.Cursor) error {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return err
	}
	return cursor.Open(ctx, conn)
}

func ReturnedRow(ctx context.Context, pool *pgxpool.Pool) pgx.Row {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return nil
	}
	return conn.QueryRow(ctx, "SELECT 1")
}

func ReturnedIterator(ctx context.Context, pool *pgxpool.Pool) (iter.Seq[bool], error) {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return nil, err
	}
	rows, _ := conn.Query(ctx, "SELECT id FROM accounts")
	return func(yield func(bool) bool) {
		defer rows.Close()
		for rows.Next() && yield(true) {
		}
	}, nil
}

func RowsInASlice(ctx context.Context, pool *pgxpool.Pool, all []pgx.Rows) ([]pgx.Rows, error) {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return nil, err
	}
	rows, _ := conn.Query(ctx, "SELECT id FROM accounts")
	return append(all, rows), nil
}

func RowsOnAChannel(ctx context.Context, pool *pgxpool.Pool, out chan<- pgx.Rows) error {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return err
	}
	rows, _ := conn.Query(ctx, "SELECT id FROM accounts")
	out <- rows
	return nil
}

func RowsInAnOuterVariable(ctx context.Context, pool *pgxpool.Pool) (rows pgx.Rows) {
	func() {
		conn, err := pool.Acquire(ctx) // connrelease: nobody
		if err != nil {
			return
		}
		rows, _ = conn.Query(ctx, "SELECT id FROM accounts")
	}()
	return rows
}

func ReturnedReader(ctx context.Context, pool *pgxpool.Pool) (interface{ Close() error }, error) {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return nil, err
	}
	return conn.Conn().PgConn().Exec(ctx, "SELECT 1"), nil
}

func StatementStillRunning(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return err
	}
	_, err = conn.Query(ctx, "DELETE FROM sessions") // rowsclose: everyone
	return err
}

func SessionChangedByAHelper(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return err
	}
	return far.EnterTenant(ctx, conn)
}

func SessionChangedByTheSource(ctx context.Context, pool *pgxpool.Pool) (int, error) {
	conn, err := far.TenantConn(ctx, pool) // connrelease: nobody
	if err != nil {
		return 0, err
	}
	return far.Count(ctx, conn)
}

func TemporaryTable(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "CREATE TEMP TABLE staging (id int)")
	return err
}

func BuiltStatement(ctx context.Context, pool *pgxpool.Pool, schema string) error {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, fmt.Sprintf("SET search_path TO %s", schema))
	return err
}

func GivenStatement(ctx context.Context, pool *pgxpool.Pool, statement string) error {
	conn, err := pool.Acquire(ctx) // connrelease: editor
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return err
}

func HijackedWithItsLock(ctx context.Context, conn *pgxpool.Conn) error {
	raw := conn.Hijack() // connrelease: editor
	return raw.Ping(ctx)
}

type pinger interface{ Ping(context.Context) error }

func InAVariableWithoutRelease(ctx context.Context, pool *pgxpool.Pool) (err error) {
	var conn pinger
	conn, err = pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}

func EarlyDeferOnlyEnds(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	defer func() { conn.Release() }() // earlydefer: everyone
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}

func EarlyDeferCounts(ctx context.Context, pool *pgxpool.Pool, busy *int) error {
	*busy++
	conn, err := pool.Acquire(ctx)
	defer func() { *busy--; conn.Release() }() // earlydefer: editor
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}
