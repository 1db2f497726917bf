package scenario

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

type (
	change   = func(ctx context.Context, pool *pgxpool.Pool, id, amount int64) error
	transfer = func(ctx context.Context, pool *pgxpool.Pool, from, to, amount int64) error
)

// Txleak overdraws an account, to take the early return.
func Txleak(l *Lab, withdraw change) error { return withdraw(l.ctx, l.pool, rich, tooMuch) }

// Errlost overdraws an account that is there.
func Errlost(l *Lab, withdraw change) error { return Txleak(l, withdraw) }

// Txcommit makes a valid deposit.
func Txcommit(l *Lab, deposit change) error { return deposit(l.ctx, l.pool, empty, 7) }

// Txbypass makes a transfer whose credit succeeds and whose debit fails.
func Txbypass(l *Lab, move transfer) error { return move(l.ctx, l.pool, rich, empty, tooMuch) }

// Poolsession makes the same half-failing transfer.
func Poolsession(l *Lab, move transfer) error { return Txbypass(l, move) }

// Earlydefer makes Begin fail.
func Earlydefer(l *Lab, deposit change) error { return deposit(l.cancelled(), l.pool, empty, 7) }

// Ctxdropped makes a deposit for a caller that has given up.
func Ctxdropped(l *Lab, deposit change) error { return Earlydefer(l, deposit) }

// Ctxcancel takes the early return, and sees whether the query's context lives on.
func Ctxcancel(l *Lab, withdraw change) error {
	err := Txleak(l, withdraw)
	if l.lastCtx.Err() == nil {
		l.outcome.Result = "context still live"
	}
	return err
}

// Useafterend makes a valid deposit.
func Useafterend(l *Lab, deposit func(context.Context, *pgxpool.Pool, int64, int64) (int64, error)) error {
	return l.record(deposit(l.ctx, l.pool, empty, 7))
}

// Rowsclose runs a query that finds a row.
func Rowsclose(l *Lab, anyEmpty func(context.Context, *pgxpool.Pool) (bool, error)) error {
	return l.record(anyEmpty(l.ctx, l.pool))
}

// Rowserr reads from a view that fails after its first row.
func Rowserr(l *Lab, total func(context.Context, *pgxpool.Pool) (int64, error)) error {
	l.exec(`ALTER TABLE accounts RENAME TO stored;
		CREATE VIEW accounts AS SELECT id, 10000 / balance AS balance FROM stored`)
	defer l.exec("DROP VIEW accounts; ALTER TABLE stored RENAME TO accounts")
	return l.record(total(l.ctx, l.pool))
}

// Batchclose sends a valid batch.
func Batchclose(l *Lab, create func(context.Context, *pgxpool.Pool, []int64) error) error {
	return create(l.ctx, l.pool, []int64{missing})
}

// Connrelease runs a valid statement.
func Connrelease(l *Lab, vacuum func(context.Context, *pgxpool.Pool) error) error {
	return vacuum(l.ctx, l.pool)
}

// Connbusy lends the example a transaction.
func Connbusy(l *Lab, payBonus func(context.Context, pgx.Tx) error) error {
	return pgx.BeginFunc(l.ctx, l.pool, func(tx pgx.Tx) error { return payBonus(l.ctx, tx) })
}

// Connshared keeps the first statement waiting on a lock until a second has
// been tried, so that the race has one outcome.
func Connshared(l *Lab, reset func(context.Context, pgx.Tx, []int64) error) error {
	unlock := l.lockAccounts()
	time.AfterFunc(3*time.Second, unlock) // if no second statement comes
	return pgx.BeginFunc(l.ctx, l.pool, func(tx pgx.Tx) error {
		return reset(l.ctx, &staggeredTx{Tx: tx, lab: l, unlock: unlock}, []int64{rich, empty})
	})
}

type staggeredTx struct {
	pgx.Tx
	lab     *Lab
	unlock  func()
	started atomic.Bool
}

func (tx *staggeredTx) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	if tx.started.Swap(true) {
		tx.lab.awaitBlocked()
		defer tx.unlock()
	}
	return tx.Tx.Exec(ctx, sql, args...)
}

type stop = func(context.Context, *http.Server, *pgxpool.Pool) error

// Shutdownorder stops a server while a request has yet to write.
func Shutdownorder(l *Lab, stop stop) error {
	return duringRequest(l, func(server *http.Server, write func()) {
		server.RegisterOnShutdown(write)
		check(stop(l.ctx, server, l.pool))
	})
}

// Shutdowndrain does the same under the context that the signal has ended, with a request that takes a second.
func Shutdowndrain(l *Lab, stop stop) error {
	signalled, cancel := context.WithCancel(l.ctx)
	cancel()
	return duringRequest(l, func(server *http.Server, write func()) {
		time.AfterFunc(time.Second, write)
		_ = stop(signalled, server, l.pool) // the harm is the request's error
	})
}

// duringRequest calls stop while a request waits to be told to write, and returns the error of that write.
func duringRequest(l *Lab, stop func(server *http.Server, write func())) error {
	arrived, told, written := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-told
		_, err := l.pool.Exec(r.Context(), "UPDATE accounts SET balance = 7 WHERE id = $1", empty)
		written <- err
	}))
	defer server.Close()
	go func() {
		response, err := server.Client().Get(server.URL)
		check(err)
		check(response.Body.Close())
	}()
	<-arrived
	stop(server.Config, func() { close(told) })
	return <-written
}
