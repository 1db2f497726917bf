package helpers

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Yard struct {
	ID   int64
	City string
}

func scanYard(row interface{ Scan(...any) error }) (d Yard, err error) {
	return d, row.Scan(&d.ID, &d.City)
}

func Fits(ctx context.Context, pool *pgxpool.Pool) (Yard, error) {
	return scanYard(pool.QueryRow(ctx, "SELECT id, city FROM yards"))
}

func Short(ctx context.Context, pool *pgxpool.Pool) (Yard, error) {
	return scanYard(pool.QueryRow(ctx, "SELECT id FROM yards")) // want `returns 1 column but is scanned into 2`
}

// scanBehind fits none of its statements, so it is the one cause.
func scanBehind(row pgx.Row) (d Yard, err error) {
	return d, row.Scan(&d.ID) // want `returns 2 columns`
}

func First(ctx context.Context, pool *pgxpool.Pool) (Yard, error) {
	return scanBehind(pool.QueryRow(ctx, "SELECT * FROM yards ORDER BY id"))
}

func Last(ctx context.Context, pool *pgxpool.Pool) (Yard, error) {
	return scanBehind(pool.QueryRow(ctx, "SELECT * FROM yards ORDER BY id DESC"))
}

func each(ctx context.Context, pool *pgxpool.Pool, sql string, read func(pgx.Rows) error) error {
	rows, _ := pool.Query(ctx, sql)
	defer rows.Close()
	for rows.Next() {
		if err := read(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func Callback(ctx context.Context, pool *pgxpool.Pool) error {
	var d Yard
	return each(ctx, pool, "SELECT id, city FROM yards", func(rows pgx.Rows) error { return rows.Scan(&d.ID) }) // want `returns 2 columns`
}

// withTotal reads one column more than the helper that it is given to.
type withTotal struct {
	pgx.Row
	total *int
}

func (r withTotal) Scan(dests ...any) error { return r.Row.Scan(append(dests, r.total)...) }

func Adapted(ctx context.Context, pool *pgxpool.Pool, total *int) (Yard, error) {
	return scanYard(withTotal{pool.QueryRow(ctx, "SELECT id, city, count(*) OVER () FROM yards"), total})
}

func adapt(row pgx.Row, total *int) pgx.Row { return withTotal{row, total} }

func counted(ctx context.Context, pool *pgxpool.Pool, sql string, total *int) pgx.Row {
	return &withTotal{pool.QueryRow(ctx, sql), total}
}

func AdaptedByHelpers(ctx context.Context, pool *pgxpool.Pool, total *int) {
	scanYard(adapt(pool.QueryRow(ctx, "SELECT id, city, count(*) OVER () FROM yards"), total))
	scanYard(counted(ctx, pool, "SELECT id, city, count(*) OVER () FROM yards", total))
}

type timed struct{ row pgx.Row }

func (r timed) Scan(dests ...any) error { return r.row.Scan(dests...) }

func timedRow(ctx context.Context, pool *pgxpool.Pool, sql string) pgx.Row {
	return timed{pool.QueryRow(ctx, sql)}
}

func PassedOn(ctx context.Context, pool *pgxpool.Pool) (Yard, error) {
	return scanYard(timedRow(ctx, pool, "SELECT id FROM yards")) // want `returns 1 column`
}
