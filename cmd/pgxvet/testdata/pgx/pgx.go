// Package pgx has the declarations that the scripts use, without pgx's many imports.
package pgx

import "context"

type Conn struct{ state any } // an empty struct would not be followed

func Connect(ctx context.Context, connString string) (*Conn, error) { panic("not run") }

func (*Conn) Ping(ctx context.Context) error                                   { panic("not run") }
func (*Conn) Query(ctx context.Context, sql string, args ...any) (Rows, error) { panic("not run") }

type Rows interface {
	Close()
	Err() error
	Next() bool
}

type Tx interface {
	Commit(ctx context.Context) error
	Rollback(ctx context.Context) error
}
