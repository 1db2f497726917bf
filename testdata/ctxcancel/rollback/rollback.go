package rollback

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func begin(ctx context.Context, conn *pgx.Conn) (pgx.Tx, func(), error) {
	ctx, cancel := context.WithCancel(ctx)
	tx, err := conn.Begin(ctx)
	if err != nil {
		cancel()
		return nil, nil, err
	}
	return tx, func() { tx.Rollback(ctx); cancel() }, nil
}

// This is txdefer's to report.
func Save(ctx context.Context, conn *pgx.Conn) error {
	tx, undo, err := begin(ctx, conn)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "DELETE FROM orders"); err != nil {
		undo()
		return err
	}
	return tx.Commit(ctx)
}
