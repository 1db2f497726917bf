package helperresultreturned

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func settle(ctx context.Context, tx pgx.Tx, id int, state string) error {
	_, err := tx.Exec(ctx, "UPDATE tasks SET state = $2 WHERE id = $1", id, state)
	return err
}

func Work(ctx context.Context, pool *pgxpool.Pool, id int, late bool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return
	}
	defer tx.Rollback(ctx)
	if late {
		err = settle(ctx, tx, id, "expired")
		return // want `this return gives a nil error, but transaction tx .* is not committed`
	}
	if err = settle(ctx, tx, id, "done"); err != nil {
		return
	}
	return tx.Commit(ctx)
}
