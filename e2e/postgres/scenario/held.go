package scenario

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// patience is how long a call may take before it counts as stuck.
const patience = 10 * time.Second

// Poolnested makes as many calls as the pool has connections, and has each get its first before any goes on.
func Poolnested(l *Lab, payBonus func(context.Context, *pgxpool.Pool) error) error {
	const callers = 4
	var acquired atomic.Int32
	cfg := must(pgxpool.ParseConfig(l.dsn))
	cfg.MaxConns = callers
	cfg.PrepareConn = func(context.Context, *pgx.Conn) (bool, error) {
		acquired.Add(1)
		return eventually(patience, func() bool { return acquired.Load() >= callers }), nil
	}
	pool := must(pgxpool.NewWithConfig(l.ctx, cfg))
	defer pool.Close()

	ctx, cancel := context.WithTimeout(l.ctx, patience)
	defer cancel()
	var calls sync.WaitGroup
	errs := make([]error, callers)
	for i := range errs {
		calls.Go(func() { errs[i] = payBonus(ctx, pool) })
	}
	calls.Wait()
	return errors.Join(errs...)
}

// Closeheld checks for a table that is not there.
func Closeheld(l *Lab, checkSchema func(context.Context, *pgxpool.Pool) error) error {
	done := make(chan error, 1)
	go func() { done <- checkSchema(l.ctx, l.pool) }()
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return l.record("hangs", nil)
	}
}
