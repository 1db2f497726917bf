package types

import (
	"context"
	"database/sql"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Refused(ctx context.Context, pool *pgxpool.Pool) {
	var text string
	var optional *string
	var number int64
	pool.QueryRow(ctx, "SELECT sold_at FROM tickets").Scan(&text)     // want `column "sold_at" is of type timestamptz, which pgx cannot scan into text \(string\)`
	pool.QueryRow(ctx, "SELECT used_at FROM tickets").Scan(&optional) // want `timestamptz`
	pool.QueryRow(ctx, "SELECT paid FROM tickets").Scan(&number)      // want `bool`
	pool.QueryRow(ctx, "SELECT holder FROM tickets").Scan(&number)    // want `text`
	pool.QueryRow(ctx, "SELECT id FROM tickets").Scan(&number)        // want `uuid`
	pool.QueryRow(ctx, "SELECT now()::date").Scan(&text)              // want `date`
	rows, _ := pool.Query(ctx, "SELECT built FROM trains")
	pgx.CollectRows(rows, pgx.RowTo[string]) // want `date`
}

type day string

func (*day) Scan(any) error { return nil }

func Accepted(ctx context.Context, pool *pgxpool.Pool) {
	var text string
	var texts []string
	var at time.Time
	var price float64
	var own day
	var anything any
	pool.QueryRow(ctx, "SELECT id, train_id, kind, price, extras, sold_at::text FROM tickets").Scan(&text, &text, &text, &text, &text, &text)
	pool.QueryRow(ctx, "SELECT stops, sold_at, price FROM tickets").Scan(&texts, &at, &price)
	pool.QueryRow(ctx, "SELECT built, built, built, built FROM trains").Scan(&own, &anything, new(pgtype.Date), new(sql.NullString))
	pool.QueryRow(ctx, "SELECT built FROM trains", pgx.QueryExecModeSimpleProtocol).Scan(&text)
	pool.QueryRow(ctx, "SELECT own_function(built) FROM trains").Scan(&text)
}
