package repo

import (
	"context"
	"fmt"
	"time"

	"example.com/testdata/errcompare/layers/db"
)

type Repo struct{ Q *db.Queries }

func (r *Repo) Debit(ctx context.Context, id int64) error {
	if err := r.Q.Debit(ctx, id); err != nil {
		return fmt.Errorf("debit %d: %w", id, err)
	}
	return nil
}

func (r *Repo) Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
