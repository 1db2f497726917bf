package subtle

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func RollbacksErrorStandsIn(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	if err := tx.Commit(ctx); err != nil {
		err := tx.Rollback(ctx)
		if err != nil {
			log.Print(err)
		}
		return err
	}
	return nil
}

func BatchRepeatsItsError(ctx context.Context, pool *pgxpool.Pool, b *pgx.Batch) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	br := tx.SendBatch(ctx, b)
	if _, err = br.Exec(); err != nil {
		if err = br.Close(); err != nil {
			return err
		}
		return err
	}
	if err := br.Close(); err != nil {
		return err
	}
	return tx.Commit(ctx)
}
