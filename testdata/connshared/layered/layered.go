package layered

import (
	"context"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"example.com/testdata/layers/port"
)

func OneUnit(ctx context.Context, db port.Database, ids []int64) error {
	work, err := db.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	var group errgroup.Group
	for _, id := range ids {
		group.Go(func() error { return work.Accounts().Add(ctx, id, 10) }) // want `this goroutine uses a transaction while`
	}
	return group.Wait()
}

func OnThePool(ctx context.Context, db port.Database, ids []int64) error {
	var group errgroup.Group
	for _, id := range ids {
		group.Go(func() error { return db.Accounts().Add(ctx, id, 10) })
	}
	return group.Wait()
}

func TransactionGivenToPort(ctx context.Context, tx pgx.Tx, orders port.Orders, ids []int64) error {
	var group errgroup.Group
	for _, id := range ids {
		group.Go(func() error { return orders.Save(ctx, tx, id) }) // want `this goroutine uses a transaction while`
	}
	return group.Wait()
}

func UnitEach(ctx context.Context, db port.Database, ids []int64) error {
	var group errgroup.Group
	for _, id := range ids {
		group.Go(func() error {
			_, err := port.Atomically(ctx, db, func(ctx context.Context, stores port.Stores) (int, error) {
				return 1, stores.Accounts().Add(ctx, id, 10)
			})
			return err
		})
	}
	return group.Wait()
}
