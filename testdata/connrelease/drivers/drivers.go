package drivers

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// A Conn is a connection to one of several databases.
type Conn interface {
	Close(ctx context.Context) error
	Clone(ctx context.Context) (Conn, error)
}

type Postgres struct{ *pgx.Conn }

func (p *Postgres) Clone(ctx context.Context) (Conn, error) {
	return Open(ctx, "postgres", p.Config().ConnString())
}

type Memory struct{ Rows int }

func (*Memory) Close(context.Context) error { return nil }

func (m *Memory) Clone(context.Context) (Conn, error) { return m, nil }

func Open(ctx context.Context, driver, dsn string) (Conn, error) {
	if driver == "memory" {
		return &Memory{}, nil
	}
	conn, err := pgx.Connect(ctx, dsn)
	if err != nil {
		return nil, err
	}
	return &Postgres{conn}, nil
}

func assertedToAnotherDriver(ctx context.Context) error {
	conn, err := Open(ctx, "memory", "")
	if err != nil {
		return err
	}
	return conn.(*Memory).Close(ctx)
}

func assertedAndLeft(ctx context.Context, dsn string) error {
	conn, err := Open(ctx, "postgres", dsn) // want `the connection in conn is not closed before the return on line \d+`
	if err != nil {
		return err
	}
	return conn.(*Postgres).Ping(ctx)
}

func switchedOnDriver(ctx context.Context, driver, dsn string) error {
	conn, err := Open(ctx, driver, dsn)
	if err != nil {
		return err
	}
	switch conn := conn.(type) {
	case *Memory:
		return nil
	case *Postgres:
		return conn.Close(ctx)
	}
	return errors.ErrUnsupported
}

func closedForAnotherDriverOnly(ctx context.Context, driver, dsn string) error {
	conn, err := Open(ctx, driver, dsn) // want `the connection in conn is not closed before the return on line \d+`
	if err != nil {
		return err
	}
	if memory, ok := conn.(*Memory); ok {
		return memory.Close(ctx)
	}
	return nil
}
