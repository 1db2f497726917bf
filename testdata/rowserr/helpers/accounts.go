package helpers

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/rowserr/helpers/dbutil"
)

func HelperChecks(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return nil, err
	}
	var ids []int64
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, dbutil.Finish(rows)
}

func HelperOnlyCloses(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return nil, err
	}
	defer dbutil.Close(rows)
	var ids []int64
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func HelperLoopsAndChecks(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return dbutil.ReadChecked(rows)
}

func HelperLoopsCallerChecks(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	ids, err := dbutil.Read(rows)
	if err != nil {
		return nil, err
	}
	return ids, rows.Err()
}

func HelperLoopsNobodyChecks(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return dbutil.Read(rows)
}

func ReturnedRowsChecked(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := dbutil.Accounts(ctx, pool)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}

func ReturnedRowsUnchecked(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	rows, err := dbutil.Accounts(ctx, pool) // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return nil, err
	}
	var ids []int64
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func CursorChecked(ctx context.Context, pool *pgxpool.Pool) (n int, err error) {
	c, err := dbutil.OpenCursor(ctx, pool)
	if err != nil {
		return 0, err
	}
	defer c.Close()
	for c.Next() {
		n++
	}
	return n, c.Err()
}

func CursorUnchecked(ctx context.Context, pool *pgxpool.Pool) (n int, err error) {
	c, err := dbutil.OpenCursor(ctx, pool) // want `once Next returns false, the Err of the rows in c is not reported before the return on line \d+`
	if err != nil {
		return 0, err
	}
	defer c.Close()
	for c.Next() {
		n++
	}
	return n, nil
}

func OnChannel(ctx context.Context, pool *pgxpool.Pool, out chan<- pgx.Rows) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	out <- rows
	return nil
}
