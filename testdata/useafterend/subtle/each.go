package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func EachOfMany(ctx context.Context, txs []pgx.Tx, more <-chan pgx.Tx) {
	for _, tx := range txs {
		_, _ = tx.Exec(ctx, "UPDATE accounts SET balance = 0")
		_ = tx.Rollback(ctx)
	}
	for tx := range more {
		_, _ = tx.Exec(ctx, "UPDATE accounts SET balance = 0")
		_ = tx.Rollback(ctx)
	}
}

type listener struct {
	dsn  string
	conn *pgx.Conn
}

func (l *listener) dial(ctx context.Context) (err error) {
	l.conn, err = pgx.Connect(ctx, l.dsn)
	return err
}

func (l *listener) Reconnect(ctx context.Context) error {
	_ = l.conn.Close(ctx)
	if err := l.dial(ctx); err != nil {
		return err
	}
	return l.conn.Ping(ctx)
}
