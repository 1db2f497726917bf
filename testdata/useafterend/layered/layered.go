package layered

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/layers/port"
)

func AfterUnit(ctx context.Context, db port.Database) error {
	work, err := db.Begin(ctx)
	if err != nil {
		return err
	}
	if err := work.Commit(ctx); err != nil {
		return err
	}
	return work.Accounts().Add(ctx, 1, 10) // want `Add`
}

func OnThePoolAfterUnit(ctx context.Context, db port.Database) error {
	work, err := db.Begin(ctx)
	if err != nil {
		return err
	}
	if err := work.Commit(ctx); err != nil {
		return err
	}
	return db.Accounts().Add(ctx, 1, 10)
}

func EndedBehindThePort(ctx context.Context, pool *pgxpool.Pool, orders port.Orders) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	if err := orders.Settle(ctx, tx, 1); err != nil {
		return err
	}
	return orders.Save(ctx, tx, 2) // want `orders.Save`
}

func EndedLast(ctx context.Context, pool *pgxpool.Pool, orders port.Orders) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := orders.Save(ctx, tx, 1); err != nil {
		return err
	}
	return orders.Settle(ctx, tx, 2)
}
