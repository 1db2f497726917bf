package asserted

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

type Conn interface {
	Close(ctx context.Context) error
	Name() string
}

type Postgres struct{ *pgx.Conn }

func (*Postgres) Name() string { return "postgres" }

type Memory struct{}

func (Memory) Close(context.Context) error { return nil }
func (Memory) Name() string                { return "memory" }

func closesItsConnection(ctx context.Context, conn Conn) (pgx.Tx, error) {
	tx, err := conn.(*Postgres).Begin(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return tx, nil
}

func closesAnother(ctx context.Context, conn, other Conn) (pgx.Tx, error) {
	tx, err := conn.(*Postgres).Begin(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 41`
	if err != nil {
		return nil, err
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return nil, errors.Join(err, other.Close(ctx))
	}
	return tx, nil
}
