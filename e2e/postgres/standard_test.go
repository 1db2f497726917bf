//go:build linux

package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
)

// The rules rely on what database/sql and sqlx do otherwise than pgx. Each fact is shown with both drivers.
func TestWhatDatabaseSQLDoes(t *testing.T) {
	t.Parallel()
	dsn := startServer(t)
	for _, driver := range []string{"pgx", "postgres"} {
		for name, show := range facts {
			t.Run(driver+"/"+name, func(t *testing.T) {
				db := sqlx.MustOpen(driver, dsn)
				t.Cleanup(func() { must(t, db.Close()) })
				show(bench{t, db, driver == "postgres"})
			})
		}
	}
}

// A bench is a DB of one fact's own.
type bench struct {
	*testing.T

	db   *sqlx.DB
	isPq bool
}

const (
	threeRows   = "SELECT generate_series(1, 3)"
	failsOnLast = "SELECT 1 / (3 - n) FROM generate_series(1, 3) n"
	moment      = 50 * time.Millisecond
)

var facts = map[string]func(bench){
	"there is no limit by default": func(b bench) { b.equal(b.db.Stats().MaxOpenConnections, 0) },
	"the end of its context rolls a transaction back": func(b bench) {
		ctx, cancel := context.WithCancel(b.Context())
		tx := b.db.MustBeginTx(ctx, nil)
		tx.MustExec("CREATE TABLE lost ()")
		cancel()
		b.awaitRelease()
		b.equal(tx.Commit() != nil, true)
		b.fails(b.exec(b.db, "TABLE lost"), "does not exist")
	},
	"that of a statement does not": func(b bench) {
		ctx, cancel := context.WithCancel(b.Context())
		tx := b.db.MustBegin()
		tx.MustExecContext(ctx, "SELECT 1")
		cancel()
		b.staysHeld()
		must(b.T, tx.Commit())
		b.equal(errors.Is(tx.Rollback(), sql.ErrTxDone) && errors.Is(b.exec(tx, "SELECT 1"), sql.ErrTxDone), true)
	},
	"the end of their context closes rows and an unscanned row": func(b bench) {
		ctx, cancel := context.WithCancel(b.Context())
		rows := b.query(ctx, b.db, threeRows)
		must(b.T, b.db.QueryRowContext(ctx, threeRows).Err())
		b.equal(b.db.Stats().InUse, 2)
		cancel()
		b.awaitRelease()
		b.equal(!rows.Next() && errors.Is(rows.Err(), context.Canceled), true)
	},
	"but no connection": func(b bench) {
		ctx, cancel := context.WithCancel(b.Context())
		conn := b.conn(ctx)
		cancel()
		b.staysHeld()
		must(b.T, conn.Close())
		b.equal(errors.Is(b.exec(conn, "SELECT 1"), sql.ErrConnDone), true)
	},
	"a failed scan leaves rows open": func(b bench) {
		rows := b.query(b.Context(), b.db, threeRows)
		b.equal(rows.Next() && rows.Scan(new(time.Time)) != nil, true)
		b.fails(sqlx.StructScan(rows, new([]struct{ Other int })), "missing destination name")
		must(b.T, rows.Err())
		b.staysHeld()
	},
	"Query returns an error before the first row": func(b bench) {
		_, err := b.db.QueryxContext(b.Context(), "SELECT 1 / ($1 - n) FROM generate_series(1, 3) n", 1)
		b.fails(err, "division by zero")
	},
	"only Err has a later one": func(b bench) {
		rows := b.query(b.Context(), b.db, failsOnLast)
		b.equal([...]bool{rows.Next(), rows.Next(), rows.Next()}, [...]bool{true, true, false})
		b.equal(b.db.Stats().InUse, 0)
		must(b.T, rows.Close())
		b.fails(rows.Err(), "division by zero")
	},
	"rows are nil with an error": func(b bench) {
		rows, err := b.db.QueryxContext(b.Context(), "SELECT nothing")
		b.equal(rows == nil && err != nil, true)
	},
	"open rows make a transaction's next statement fail": func(b bench) {
		tx := b.db.MustBeginTx(b.Context(), nil)
		b.query(b.Context(), tx, threeRows)
		_, err := tx.ExecContext(b.Context(), "SELECT $1::int", 1)
		b.equal(err != nil, true)
	},
	"Commit closes rows first": func(b bench) {
		tx := b.db.MustBegin()
		b.query(b.Context(), tx, threeRows)
		must(b.T, tx.Commit())
		b.awaitRelease()
	},
	"goroutines may share a transaction for Exec": func(b bench) {
		tx, results := b.db.MustBegin(), make(chan error, 8)
		for range cap(results) {
			go func() { results <- b.exec(tx, "SELECT pg_sleep(0.002)") }()
		}
		for range cap(results) {
			must(b.T, <-results)
		}
		must(b.T, tx.Commit())
	},
	"DB.Close does not wait": func(b bench) {
		tx := b.db.MustBegin()
		must(b.T, b.db.Close())
		b.fails(b.exec(b.db, "SELECT 1"), "database is closed")
		must(b.T, tx.Commit())
	},
	"Conn.Close waits for a transaction": func(b bench) {
		conn, closed := b.conn(b.Context()), make(chan error, 1)
		tx, err := conn.BeginTx(b.Context(), nil)
		must(b.T, err)
		go func() { closed <- conn.Close() }()
		b.staysHeld()
		b.equal(len(closed), 0)
		must(b.T, errors.Join(tx.Rollback(), <-closed))
	},
	"a statement of the DB runs outside a transaction unless bound": func(b bench) {
		stmt, err := b.db.PreparexContext(b.Context(), "SELECT pg_backend_pid()")
		must(b.T, err)
		tx := b.db.MustBeginTx(b.Context(), nil)
		var own, bound, unbound int
		must(b.T, errors.Join(tx.Get(&own, "SELECT pg_backend_pid()"), tx.Stmtx(stmt).Get(&bound), stmt.Get(&unbound)))
		b.equal(own == bound && own != unbound, true)
	},
	"BEGIN as text stays open only with lib/pq": func(b bench) {
		b.db.MustExec("BEGIN")
		b.equal(b.exec(b.db, "SAVEPOINT s") == nil, b.isPq)
	},
	"only lib/pq interrupts a statement by its transaction's deadline": func(b bench) {
		ctx, cancel := context.WithCancel(b.Context())
		tx := b.db.MustBeginTx(ctx, nil)
		result := make(chan error, 1)
		go func() { result <- b.exec(tx, "SELECT pg_sleep(1)") }()
		for sleeps := false; !sleeps && len(result) == 0; {
			must(b.T, b.db.Get(&sleeps, "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE query = 'SELECT pg_sleep(1)' AND wait_event = 'PgSleep')"))
		}
		cancel()
		b.equal(<-result != nil, b.isPq)
	},
	"only pgx matches a deadline that passes in a statement": func(b bench) {
		conn := b.conn(b.Context())
		ctx, cancel := context.WithTimeout(b.Context(), 4*moment)
		defer cancel()
		_, err := conn.ExecContext(ctx, "SELECT pg_sleep(10)")
		b.equal(errors.Is(err, context.DeadlineExceeded), !b.isPq)
		b.equal(err == context.DeadlineExceeded, false) //nolint:errorlint // the comparison is what is shown
	},
	"no row is sql.ErrNoRows itself": func(b bench) {
		err := b.db.Get(new(int), "SELECT 1 WHERE false")
		b.equal(err == sql.ErrNoRows && !errors.Is(err, pgx.ErrNoRows), true) //nolint:errorlint // the comparison is what is shown
		must(b.T, b.db.Select(new([]int), "SELECT 1 WHERE false"))
	},
	"each driver has its own errors": func(b bench) {
		err := b.exec(b.db, "SELECT 1 / 0")
		_, isPq := err.(*pq.Error) //nolint:errorlint // lib/pq wraps none
		b.equal(isPq, b.isPq)
		b.equal(errors.As(err, new(*pgconn.PgError)), !b.isPq)
	},
	"only pgx takes NamedArgs": func(b bench) {
		b.equal(b.db.Get(new(int), "SELECT @n::int", pgx.NamedArgs{"n": 1}) == nil, !b.isPq)
		b.equal(b.db.Get(new(int), "SELECT @n::int", sql.Named("n", 1)) == nil, false)
	},
	"Rebind goes by the driver's name": func(b bench) {
		must(b.T, b.db.Get(new(int), b.db.Rebind("SELECT ?::int"), 1))
		b.fails(b.db.Get(new(int), sqlx.NewDb(b.db.DB, "pgx/v5").Rebind("SELECT ?::int"), 1), "syntax error")
	},
	"a named query needs each name, and halves colons": func(b bench) {
		send := func(query string) error {
			_, err := b.db.NamedExec(query, map[string]any{"n": 1})
			return err
		}
		b.fails(send("SELECT CAST(:other AS int)"), "could not find name")
		b.fails(send("SELECT 1::int + :n"), "syntax error")
		must(b.T, send("SELECT 1::::int + :n"))
	},
	"a column needs a field, but not the reverse": func(b bench) {
		var into struct{ ID, DueAt int }
		must(b.T, b.db.Get(&into, "SELECT 1 AS dueat"))
		b.fails(b.db.Get(&into, "SELECT 1 AS due_at"), "missing destination name")
	},
	"a destination must be a pointer": func(b bench) {
		b.fails(b.db.QueryRowx("SELECT 1").Scan(nil), "not a pointer")
		b.fails(b.db.Get(struct{ ID int }{}, "SELECT 1 AS id"), "must pass a pointer")
		b.fails(b.db.Select([]int{}, "SELECT 1"), "must pass a pointer")
	},
}

func (b bench) equal(got, want any) {
	b.Helper()
	if got != want {
		b.Errorf("got %v, want %v", got, want)
	}
}

func (b bench) fails(err error, words string) {
	b.Helper()
	if !strings.Contains(fmt.Sprint(err), words) {
		b.Errorf("got %v, want an error with %q", err, words)
	}
}

// exec sends a statement that no context can interrupt.
func (b bench) exec(on sqlx.ExecerContext, query string) error {
	_, err := on.ExecContext(context.WithoutCancel(b.Context()), query)
	return err
}

func (b bench) query(ctx context.Context, on sqlx.QueryerContext, query string) *sqlx.Rows {
	b.Helper()
	rows, err := on.QueryxContext(ctx, query)
	must(b.T, err)
	return rows
}

func (b bench) conn(ctx context.Context) *sqlx.Conn {
	b.Helper()
	conn, err := b.db.Connx(ctx)
	must(b.T, err)
	return conn
}

// staysHeld gives another goroutine the time to release the one connection.
func (b bench) staysHeld() {
	b.Helper()
	time.Sleep(moment)
	b.equal(b.db.Stats().InUse, 1)
}

func (b bench) awaitRelease() {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); b.db.Stats().InUse > 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatal("the connection is never released")
		}
	}
}
