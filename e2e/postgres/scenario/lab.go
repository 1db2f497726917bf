// Package scenario puts the examples of the rules' pages into the situations
// where the wrong one does harm, and reports what then happens on PostgreSQL.
//
// Each scenario is named after its rule, and takes the example's exported functions.
package scenario

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// The accounts that every scenario starts with.
const (
	rich    = 1 // holds 100
	empty   = 2 // holds 0
	missing = 3
	tooMuch = 500 // taking it from any account breaks the check constraint
)

// An Outcome is what could be seen after an example ran.
type Outcome struct {
	Result   string
	Err      string
	Panic    string
	Held     int32  // connections that the pool did not get back
	Balances string // as stored, in the order of the accounts; "" if they are unchanged
}

// A Lab is a schema of its own with the accounts table, and a pool on it.
type Lab struct {
	ctx     context.Context
	dsn     string
	pool    *pgxpool.Pool // the example's
	admin   *pgxpool.Pool // for setting up and looking on
	lastCtx context.Context
	outcome Outcome
}

// Main runs the scenario that the first argument names on the database that
// the second does, and prints the outcome as JSON. Exiting frees what leaked.
func Main(scenarios map[string]func(*Lab) error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	name, schema := os.Args[1], fmt.Sprint("lab", os.Getpid())
	l := &Lab{ctx: ctx, dsn: os.Args[2] + " search_path=" + schema}
	l.admin = must(pgxpool.New(ctx, l.dsn))
	l.exec("CREATE SCHEMA " + schema + `;
		CREATE TABLE accounts (
			id bigint PRIMARY KEY,
			name text NOT NULL DEFAULT '',
			balance bigint NOT NULL DEFAULT 0 CHECK (balance >= 0));
		INSERT INTO accounts VALUES (1, 'rich', 100), (2, 'empty', 0)`)
	cfg := must(pgxpool.ParseConfig(l.dsn))
	cfg.ConnConfig.Tracer = contextTracer{&l.lastCtx}
	l.pool = must(pgxpool.NewWithConfig(ctx, cfg))

	before := l.balances()
	l.run(scenarios[name])
	if after := l.balances(); after != before {
		l.outcome.Balances = after
	}
	// The pool destroys a connection in the background, so give it a moment.
	if !eventually(2*time.Second, func() bool { return l.pool.Stat().AcquiredConns() == 0 }) {
		l.outcome.Held = l.pool.Stat().AcquiredConns()
	}
	fmt.Printf("%s\n", must(json.Marshal(l.outcome)))
}

func (l *Lab) run(scenario func(*Lab) error) {
	defer func() {
		if cause := recover(); cause != nil {
			l.outcome.Panic = fmt.Sprint(cause)
		}
	}()
	if err := scenario(l); err != nil {
		l.outcome.Err = err.Error()
	}
}

// record prints an example's result into the outcome, unless it came with an error.
func (l *Lab) record(result any, err error) error {
	if err == nil {
		l.outcome.Result = fmt.Sprint(result)
	}
	return err
}

func (l *Lab) exec(sql string) { must(l.admin.Exec(l.ctx, sql)) }

func (l *Lab) balances() string {
	rows, _ := l.admin.Query(l.ctx, "SELECT balance FROM accounts ORDER BY id")
	return fmt.Sprint(must(pgx.CollectRows(rows, pgx.RowTo[int64])))
}

// cancelled returns the context of a caller that has given up.
func (l *Lab) cancelled() context.Context {
	ctx, cancel := context.WithCancel(l.ctx)
	cancel()
	return ctx
}

// lockAccounts makes every other statement on the table wait until unlock.
func (l *Lab) lockAccounts() (unlock func()) {
	tx := must(l.admin.Begin(l.ctx))
	must(tx.Exec(l.ctx, "LOCK accounts"))
	return sync.OnceFunc(func() { check(tx.Rollback(l.ctx)) })
}

// awaitBlocked returns once a statement is waiting for the table.
func (l *Lab) awaitBlocked() {
	eventually(time.Minute, func() (blocked bool) {
		check(l.admin.QueryRow(l.ctx, "SELECT count(*) > 0 FROM pg_locks WHERE relation = 'accounts'::regclass AND NOT granted").Scan(&blocked))
		return blocked
	})
}

// contextTracer keeps the context of the latest query.
type contextTracer struct{ last *context.Context }

func (t contextTracer) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	*t.last = ctx
	return ctx
}

func (contextTracer) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

func eventually(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// check exits, so that a failed set-up cannot pass for an example's harm.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
