package scenario

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Sqlsyntax makes a valid deposit.
func Sqlsyntax(l *Lab, deposit change) error { return Txcommit(l, deposit) }

// Sqlschema makes the same deposit.
func Sqlschema(l *Lab, deposit change) error { return Txcommit(l, deposit) }

// Scancount reads a balance.
func Scancount(l *Lab, balance func(context.Context, *pgxpool.Pool, int64) (int64, error)) error {
	return Scandest(l, balance)
}

// Scantype reads a day, into whatever type the example has for it.
func Scantype[Day any](l *Lab, created func(context.Context, *pgxpool.Pool) (Day, error)) error {
	return l.record(created(l.ctx, l.pool))
}

// Scannull adds up the balances of a name that no account has.
func Scannull(l *Lab, total func(context.Context, *pgxpool.Pool, string) (int64, error)) error {
	return l.record(total(l.ctx, l.pool, "nobody"))
}

// Columnorder opens an account with a balance that would also do for an id.
func Columnorder(l *Lab, open change) error { return open(l.ctx, l.pool, missing, 7) }

// Sqlinject resets a name that no account has, and that ends the string which it is put in.
func Sqlinject(l *Lab, reset func(context.Context, *pgxpool.Pool, string) error) error {
	return reset(l.ctx, l.pool, "nobody' OR name = 'rich")
}

// Dsnescape sees which password pgx would send, given one as a generator makes them. It does not connect.
func Dsnescape(l *Lab, config func(host, password string) (*pgxpool.Config, error)) error {
	cfg, err := config("127.0.0.1", "k7/Qp%zX")
	if err != nil {
		return err
	}
	return l.record(cfg.ConnConfig.Password, nil)
}
