package subtle

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

func DeadlineForBeginAlone(ctx context.Context, pool *pgxpool.Pool) error {
	short, cancel := context.WithTimeout(ctx, time.Second)
	tx, err := pool.Begin(short)
	cancel()
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func ResetsItsConnection(ctx context.Context, conn *pgxpool.Conn) error {
	_, err := conn.Exec(ctx, "UPDATE accounts SET balance = 0")
	_, _ = conn.Exec(context.Background(), "SET lock_timeout = 0")
	return err
}

func RecordsAFailure(ctx context.Context, pool *pgxpool.Pool) {
	if _, err := pool.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		_, _ = pool.Exec(context.Background(), "INSERT INTO failures DEFAULT VALUES")
	}
}
