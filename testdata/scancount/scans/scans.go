package scans

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func InTurn(ctx context.Context, pool *pgxpool.Pool, columns string, dests []any) {
	var id int64
	var city string
	pool.QueryRow(ctx, "SELECT id, city FROM yards").Scan(&id)            // want `returns 2 columns but is scanned into 1 destination`
	pool.QueryRow(ctx, "SELECT * FROM trains").Scan(&id, &city)           // want `returns 5 columns`
	pool.QueryRow(ctx, "INSERT INTO yards (city) VALUES ('a')").Scan(&id) // want `returns no columns`

	pool.QueryRow(ctx, "SELECT * FROM yards").Scan(&id, &city)
	pool.QueryRow(ctx, "SELECT id, city FROM yards").Scan(nil, &city)
	pool.QueryRow(ctx, "SELECT * FROM rosters").Scan(&id)
	pool.QueryRow(ctx, "SELECT "+columns+" FROM yards").Scan(&id, &city)
	pool.QueryRow(ctx, "SELECT id, city FROM yards").Scan(dests...)
	pool.QueryRow(ctx, "SELECT id, city FROM yards").Scan(new(wholeRow))
}

type wholeRow struct{}

func (*wholeRow) ScanRow(pgx.Rows) error { return nil }

func Loop(ctx context.Context, pool *pgxpool.Pool) {
	var id int64
	rows, _ := pool.Query(ctx, "SELECT id, city FROM yards")
	for rows.Next() {
		rows.Scan(&id) // want `returns 2 columns`
	}
	rows, _ = pool.Query(ctx, "SELECT id, seats FROM trains")
	pgx.ForEachRow(rows, []any{&id}, func() error { return nil }) // want `returns 2 columns`
}

func EitherStatement(ctx context.Context, pool *pgxpool.Pool, withCity bool) {
	var id int64
	var city string
	query := "SELECT id FROM yards"
	if withCity {
		query = "SELECT id, city FROM yards"
	}
	row := pool.QueryRow(ctx, query)
	if withCity {
		row.Scan(&id, &city)
	} else {
		row.Scan(&id)
	}
}

func Queued(batch *pgx.Batch) {
	var id int64
	batch.Queue("SELECT id, city FROM yards").QueryRow(func(row pgx.Row) error { return row.Scan(&id) }) // want `returns 2 columns`
}

func ResultsInStep(ctx context.Context, pool *pgxpool.Pool, cities []string) {
	var id int64
	batch := &pgx.Batch{}
	batch.Queue("DELETE FROM yards")
	for _, city := range cities {
		batch.Queue("INSERT INTO yards (city) VALUES ($1) RETURNING id, city", city)
	}
	batch.Queue("SELECT count(*) FROM yards")
	results := pool.SendBatch(ctx, batch)
	defer results.Close()
	results.Exec()
	for range cities {
		results.QueryRow().Scan(&id) // want `returns 2 columns`
	}
	results.QueryRow().Scan(&id)
}

func ResultsOutOfStep(ctx context.Context, pool *pgxpool.Pool, clear bool) {
	var id int64
	var batch pgx.Batch
	if clear {
		batch.Queue("DELETE FROM yards")
	}
	batch.Queue("SELECT count(*) FROM yards")
	results := pool.SendBatch(ctx, &batch)
	defer results.Close()
	if !clear {
		results.QueryRow().Scan(&id)
		return
	}
	results.Exec()
}
