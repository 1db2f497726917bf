package portbegins

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A unit has one implementation, which shows that it keeps what it begins.
type unit interface {
	BeginOnce(ctx context.Context) (pgx.Tx, error)
	Finish(ctx context.Context) error
}

type lazyUnit struct {
	pool *pgxpool.Pool
	tx   pgx.Tx
}

func (u *lazyUnit) BeginOnce(ctx context.Context) (_ pgx.Tx, err error) {
	if u.tx == nil {
		u.tx, err = u.pool.Begin(ctx)
	}
	return u.tx, err
}

func (u *lazyUnit) Finish(ctx context.Context) error { return u.tx.Commit(ctx) }

func joinsTheUnit(ctx context.Context, u unit) error {
	tx, err := u.BeginOnce(ctx)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}
