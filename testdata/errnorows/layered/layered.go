package layered

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"example.com/testdata/layers/port"
)

func Compared(ctx context.Context, orders port.Orders) bool {
	_, err := orders.Count(ctx)
	return err == pgx.ErrNoRows // want `wraps pgx's error, so this comparison never matches \(see postgres/orders.go:\d+\); use errors.Is`
}

func Chained(ctx context.Context, orders port.Orders) bool {
	_, err := orders.Count(ctx)
	return errors.Is(err, pgx.ErrNoRows)
}
