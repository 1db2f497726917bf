package order

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Journey struct{ Origin, Terminus string }

func Destinations(ctx context.Context, pool *pgxpool.Pool, j *Journey) {
	pool.QueryRow(ctx, "SELECT origin, terminus FROM tickets").Scan(&j.Origin, &j.Terminus)
	pool.QueryRow(ctx, "SELECT origin, terminus FROM tickets").Scan(&j.Terminus, &j.Origin) // want `column "origin" is scanned into Terminus, and "terminus" is scanned into Origin`
	pool.QueryRow(ctx, "SELECT origin AS terminus, terminus AS origin FROM tickets").Scan(&j.Terminus, &j.Origin)
	pool.QueryRow(ctx, "SELECT origin, holder FROM tickets").Scan(&j.Terminus, &j.Origin)

	rows, _ := pool.Query(ctx, "SELECT terminus, origin FROM tickets")
	pgx.CollectRows(rows, pgx.RowToStructByPos[Journey]) // want `destinations are out of order`
	rows, _ = pool.Query(ctx, "SELECT terminus, origin FROM tickets")
	pgx.CollectRows(rows, pgx.RowToStructByName[Journey])
}

func Insert(ctx context.Context, pool *pgxpool.Pool, j Journey) {
	pool.Exec(ctx, "INSERT INTO routes (origin, terminus) VALUES ($1, $2)", j.Terminus, j.Origin) // want `column "origin" is given Terminus`
}

func Update(ctx context.Context, pool *pgxpool.Pool, id int64, trainID int64) {
	pool.Exec(ctx, "UPDATE routes SET train_id = $1 WHERE id = $2", id, trainID) // want `arguments are out of order`
}

func NumberedOutOfTurn(ctx context.Context, pool *pgxpool.Pool, j Journey) {
	pool.Exec(ctx, "INSERT INTO routes (origin, terminus) VALUES ($2, $1)", j.Terminus, j.Origin)
}

func BothWays(ctx context.Context, pool *pgxpool.Pool, j Journey) {
	pool.Exec(ctx, "INSERT INTO routes (origin, terminus) VALUES ($1, $2)", j.Origin, j.Terminus)
	pool.Exec(ctx, "INSERT INTO routes (origin, terminus) VALUES ($1, $2)", j.Terminus, j.Origin)
}

func BothWaysAtOnce(ctx context.Context, pool *pgxpool.Pool, j Journey) {
	pool.Exec(ctx, "INSERT INTO routes (origin, terminus) VALUES ($1, $2), ($2, $1)", j.Origin, j.Terminus)
}

func WayBack(ctx context.Context, pool *pgxpool.Pool, j Journey) {
	pool.Query(ctx, "SELECT 1 FROM routes WHERE origin = $1 AND terminus = $2", j.Terminus, j.Origin)
}
