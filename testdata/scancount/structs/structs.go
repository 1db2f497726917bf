package structs

import (
	"context"

	"github.com/georgysavva/scany/v2/pgxscan"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Key struct{ ID int64 }

type Train struct {
	Key
	Name    string `db:"title"`
	YardID  *int64
	Cached  bool `db:"-"`
	private int
}

func Collect(ctx context.Context, pool *pgxpool.Pool) {
	rows, _ := pool.Query(ctx, "SELECT id, title, yard_id FROM trains")
	pgx.CollectRows(rows, pgx.RowToStructByName[Train])
	rows, _ = pool.Query(ctx, "SELECT id, title, yard_id FROM trains")
	pgx.CollectRows(rows, pgx.RowToAddrOfStructByPos[Train])
	rows, _ = pool.Query(ctx, "SELECT id FROM trains")
	pgx.CollectRows(rows, pgx.RowToStructByNameLax[Train])

	rows, _ = pool.Query(ctx, "SELECT id, title FROM trains")
	pgx.CollectRows(rows, pgx.RowToStructByName[Train]) // want `no column "YardID" for field YardID`
	rows, _ = pool.Query(ctx, "SELECT * FROM trains")
	pgx.CollectOneRow(rows, pgx.RowToStructByNameLax[Train]) // want `no field for column "seats"`
	rows, _ = pool.Query(ctx, "SELECT id FROM trains")
	pgx.CollectRows(rows, pgx.RowToStructByPos[Train]) // want `has 3 fields to fill`
	rows, _ = pool.Query(ctx, "SELECT id, title FROM trains")
	pgx.CollectRows(rows, pgx.RowTo[int64]) // want `scanned into one int64`
}

func Scany(ctx context.Context, pool *pgxpool.Pool) {
	var trains []*Train
	var count int
	pgxscan.Select(ctx, pool, &trains, "SELECT id, title FROM trains")
	pgxscan.Get(ctx, pool, &count, "SELECT count(*) FROM trains")
	pgxscan.Select(ctx, pool, &trains, "SELECT id, seats FROM trains")             // want `no field for column "seats"`
	pgxscan.Select(ctx, pool, &trains, "SELECT t.id, d.id FROM trains t, yards d") // want `column "id" twice`
}

func all[T any](ctx context.Context, pool *pgxpool.Pool, sql string, args ...any) ([]T, error) {
	rows, _ := pool.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowToStructByName[T])
}

func Generic(ctx context.Context, pool *pgxpool.Pool) {
	all[Key](ctx, pool, "SELECT id FROM trains")
	all[Key](ctx, pool, "SELECT id, seats FROM trains") // want `no field for column "seats"`
}
