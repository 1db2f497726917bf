package scenario

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

type lookup = func(ctx context.Context, pool *pgxpool.Pool, id int64) (bool, error)

// Poolconfig sees whose limit the pool has: the DSN's or the example's.
func Poolconfig(l *Lab, open func(context.Context, string) (*pgxpool.Pool, error)) error {
	pool := must(open(l.ctx, l.dsn+" pool_max_conns=4"))
	defer pool.Close()
	return l.record(pool.Stat().MaxConns(), nil)
}

// Queryargs renames an account.
func Queryargs(l *Lab, rename func(context.Context, *pgxpool.Pool, int64, string) error) error {
	return rename(l.ctx, l.pool, rich, "richer")
}

// Scandest reads a balance.
func Scandest(l *Lab, balance func(context.Context, *pgxpool.Pool, int64) (int64, error)) error {
	return l.record(balance(l.ctx, l.pool, rich))
}

// Errcompare connects first, so that the example's deadline passes during its query.
func Errcompare(l *Lab, timedOut func(context.Context, *pgxpool.Pool) bool) error {
	check(l.pool.Ping(l.ctx))
	return l.record(timedOut(l.ctx, l.pool), nil)
}

// Errnorows looks for an account that does not exist.
func Errnorows(l *Lab, exists lookup) error { return l.record(exists(l.ctx, l.pool, missing)) }

// Pgxversion looks for the same account.
func Pgxversion(l *Lab, exists lookup) error { return Errnorows(l, exists) }
