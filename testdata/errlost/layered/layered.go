package layered

import (
	"context"

	"example.com/testdata/layers/port"
)

func OlderReturned(ctx context.Context, orders port.Orders, rates port.Rates) error {
	err := rates.Quote(ctx, "EUR")
	if err != nil {
		return err
	}
	if _, countErr := orders.Count(ctx); countErr != nil {
		return err // want `the failure of orders.Count`
	}
	return nil
}

func NoDatabase(ctx context.Context, orders port.Orders, rates port.Rates) error {
	_, err := orders.Count(ctx)
	if err != nil {
		return err
	}
	if quoteErr := rates.Quote(ctx, "EUR"); quoteErr != nil {
		return err
	}
	return nil
}

func RollbackReturned(ctx context.Context, db port.Database) error {
	work, err := db.Begin(ctx)
	if err != nil {
		return err
	}
	if err := work.Accounts().Add(ctx, 1, 5); err != nil {
		return work.Rollback(ctx) // want `takes the place of the failure`
	}
	return work.Commit(ctx)
}
