package always

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

func commitsWhateverHappens(ctx context.Context, pool *pgxpool.Pool) (err error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	defer func() {
		err = errors.Join(err, tx.Commit(ctx)) // want `this deferred Commit also runs after the failure on line \d+`
	}()
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil {
		return err
	}
	if time.Now().Weekday() == time.Sunday {
		return errors.New("closed today")
	}
	return nil
}
