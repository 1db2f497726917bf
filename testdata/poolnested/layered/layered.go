package layered

import (
	"context"

	"example.com/testdata/layers/port"
)

func CountWhileListing(ctx context.Context, orders port.Orders) error {
	rows, err := orders.List(ctx)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if _, err := orders.Count(ctx); err != nil { // want `orders.Count asks the pool`
			return err
		}
	}
	return rows.Err()
}

func QuoteWhileListing(ctx context.Context, orders port.Orders, rates port.Rates) error {
	rows, err := orders.List(ctx)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		rates.Quote(ctx, "EUR")
	}
	return rows.Err()
}
