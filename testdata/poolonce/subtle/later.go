package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func dialer(dsn string) func(context.Context) (*pgx.Conn, error) {
	return func(ctx context.Context) (*pgx.Conn, error) { return pgx.Connect(ctx, dsn) }
}

type Listener struct {
	dial func(context.Context) (*pgx.Conn, error)
}

// NewListener only passes on a func that would connect.
func NewListener(dsn string) *Listener { return &Listener{dialer(dsn)} }
