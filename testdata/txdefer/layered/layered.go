package layered

import (
	"context"
	"errors"

	"example.com/testdata/layers/port"
)

func ByHand(ctx context.Context, db port.Database) error {
	work, err := db.Begin(ctx) // want `transaction work has no deferred Rollback`
	if err != nil {
		return err
	}
	if err := work.Accounts().Add(ctx, 1, 10); err != nil {
		return errors.Join(err, work.Rollback(ctx))
	}
	return work.Commit(ctx)
}

func Deferred(ctx context.Context, db port.Database) error {
	work, err := db.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	if err := work.Accounts().Add(ctx, 1, 10); err != nil {
		return err
	}
	return work.Commit(ctx)
}
