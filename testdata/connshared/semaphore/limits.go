package semaphore

import (
	"context"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// A weight of 1 out of 8 admits eight goroutines.
func Semaphore(ctx context.Context, tx pgx.Tx, ids []int64) error {
	sem := semaphore.NewWeighted(8)
	var g errgroup.Group
	for _, id := range ids {
		if err := sem.Acquire(ctx, 1); err != nil {
			return err
		}
		g.Go(func() error { // want `this goroutine uses a transaction`
			defer sem.Release(1)
			_, err := tx.Exec(ctx, "DELETE FROM accounts WHERE id = $1", id)
			return err
		})
	}
	return g.Wait()
}
