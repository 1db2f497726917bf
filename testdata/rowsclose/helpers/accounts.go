package helpers

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/rowsclose/helpers/dbutil"
)

func HelperCloses(ctx context.Context, pool *pgxpool.Pool) (int, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return 0, err
	}
	defer dbutil.Close(rows)
	return dbutil.Columns(rows), nil
}

func HelperOnlyLooks(ctx context.Context, pool *pgxpool.Pool) (int, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `the rows are not closed before the return on line \d+`
	if err != nil {
		return 0, err
	}
	return dbutil.Columns(rows), nil
}

func MethodValue(ctx context.Context, pool *pgxpool.Pool) (int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return 0, err
	}
	defer dbutil.Call(rows.Close)
	return dbutil.First[int64](rows)
}

func GenericCollects(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return nil, err
	}
	return dbutil.All[int64](rows)
}

func GenericReadsOne(ctx context.Context, pool *pgxpool.Pool) (int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `the rows are not closed before the return on line \d+`
	if err != nil {
		return 0, err
	}
	return dbutil.First[int64](rows)
}

func HelperDrains(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return nil, err
	}
	return dbutil.Drain(rows)
}

func ClosureParameter(ctx context.Context, pool *pgxpool.Pool) (int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return 0, err
	}
	defer func(r pgx.Rows) { r.Close() }(rows)
	return dbutil.First[int64](rows)
}
