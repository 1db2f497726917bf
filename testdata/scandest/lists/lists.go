package lists

import (
	"context"

	v4 "github.com/jackc/pgx/v4"
	"github.com/jackc/pgx/v5"
)

func Each(rows pgx.Rows, other []any) {
	var id, count int
	var name *string
	done := func() error { return nil }
	pgx.ForEachRow(rows, []any{&id, count}, done) // want `destination count is not a pointer`
	pgx.ForEachRow(rows, []any{name}, done)       // want `destination name is a nil pointer`
	pgx.ForEachRow(rows, []any{&id, nil}, done)
	pgx.ForEachRow(rows, other, done)
	pgx.ForEachRow(rows, []any{}, done)

	patched := []any{&id, 0}
	patched[1] = &count
	pgx.ForEachRow(rows, patched, done)
}

func Legacy(ctx context.Context, conn *v4.Conn, id int) {
	done := func(v4.QueryFuncRow) error { return nil }
	conn.QueryFunc(ctx, "SELECT $1::int", []any{id}, []any{id}, done) // want `destination id is not a pointer`
	conn.QueryFunc(ctx, "SELECT $1::int", []any{id}, []any{&id}, done)
}
