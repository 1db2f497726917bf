package guessed

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

func Notify(ctx context.Context, pool *pgxpool.Pool, client Doer, hook *http.Request) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	if _, err := client.Do(hook); err != nil { // want `Do runs while transaction tx`
		return err
	}
	return tx.Commit(ctx)
}
