package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type job struct{ err error }

func (j *job) ErrorInField(ctx context.Context, pool *pgxpool.Pool) {
	var tx pgx.Tx
	if tx, j.err = pool.Begin(ctx); j.err != nil {
		return
	}
	j.err = tx.Commit(ctx)
}

func StateAsText(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	state := "open"
	defer func() {
		if state == "open" {
			_ = tx.Rollback(ctx)
		}
	}()
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	state = "done"
	return tx.Commit(ctx)
}
