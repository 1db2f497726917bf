package guessed

import (
	"context"
	"fmt"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"
)

type Logger interface{ Fatal(args ...any) }

// Tally has a Fatal that returns.
type Tally struct{ failures int }

func (t *Tally) Fatal(error) { t.failures++ }

type Console struct{}

func (Console) Fatal(err error) {
	fmt.Println(err)
	os.Exit(1)
}

func FatalUnseen(ctx context.Context, pool *pgxpool.Pool, log Logger, z *zap.Logger) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "DELETE FROM carts"); err != nil {
		log.Fatal(err)
		return err
	}
	if _, err := tx.Exec(ctx, "DELETE FROM items"); err != nil {
		z.Fatal("no items")
		return err
	}
	return tx.Commit(ctx)
}

func FatalExits(ctx context.Context, pool *pgxpool.Pool, console Console) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "DELETE FROM carts"); err != nil {
		console.Fatal(err)
		return err
	}
	return tx.Commit(ctx)
}

func FatalReturns(ctx context.Context, pool *pgxpool.Pool, tally *Tally) error {
	tx, err := pool.Begin(ctx) // want `transaction tx`
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "DELETE FROM carts"); err != nil {
		tally.Fatal(err)
		return err
	}
	return tx.Commit(ctx)
}
