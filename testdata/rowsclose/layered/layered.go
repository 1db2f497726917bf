package layered

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/layers/port"
)

func LeftOpen(ctx context.Context, orders port.Orders) (bool, error) {
	rows, err := orders.List(ctx) // want `the rows are not closed`
	if err != nil {
		return false, err
	}
	return rows.Next(), nil
}

func Closed(ctx context.Context, orders port.Orders) (bool, error) {
	rows, err := orders.List(ctx)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	return rows.Next(), rows.Err()
}

type Reader interface {
	Peek(rows pgx.Rows) bool
	Drain(rows pgx.Rows) ([]int64, error)
}

func PeekedBehindThePort(ctx context.Context, pool *pgxpool.Pool, reader Reader) bool {
	rows, _ := pool.Query(ctx, "SELECT id FROM orders") // want `the rows are not closed`
	return reader.Peek(rows)
}

func DrainedBehindThePort(ctx context.Context, pool *pgxpool.Pool, reader Reader) ([]int64, error) {
	rows, _ := pool.Query(ctx, "SELECT id FROM orders")
	return reader.Drain(rows)
}
