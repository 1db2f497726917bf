package usecase

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

type Orders interface {
	Bare(context.Context, int64) error
	Wrapped(context.Context, int64) error
}

type Unit interface {
	Do(context.Context, func() error) error
}

type Unwired interface {
	Lookup(context.Context, string, rune) error
}

func Tests(ctx context.Context, orders Orders, unit Unit, unwired Unwired) []bool {
	inUnit := unit.Do(ctx, func() error { return orders.Bare(ctx, 1) })
	return []bool{
		orders.Bare(ctx, 1) == pgx.ErrNoRows,
		orders.Wrapped(ctx, 1) == pgx.ErrNoRows, // want `store.Orders.Wrapped wraps pgx's error`
		errors.Is(inUnit, pgx.ErrNoRows),        // want `store.Unit.Do keeps only the text`
		unwired.Lookup(ctx, "", 0) == pgx.ErrNoRows,
	}
}

func IsMissing(err error) bool {
	return err == pgx.ErrNoRows // want `store.Orders.Wrapped wraps pgx's error`
}

// It is also used as a value, and so may be given anything.
func IsAbsent(err error) bool { return err == pgx.ErrNoRows }
