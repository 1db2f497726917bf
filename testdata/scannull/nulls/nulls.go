package nulls

import (
	"context"
	"database/sql"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Aggregate(ctx context.Context, pool *pgxpool.Pool) (seats int64, err error) {
	err = pool.QueryRow(ctx, "SELECT sum(seats) FROM trains WHERE yard_id = $1", 1).Scan(&seats) // want `NULL when sum has no rows`
	return seats, err
}

func OuterJoin(ctx context.Context, pool *pgxpool.Pool) (holder string, err error) {
	err = pool.QueryRow(ctx, "SELECT k.holder FROM trains t LEFT JOIN tickets k ON k.train_id = t.id").Scan(&holder) // want `outer join finds no row`
	return holder, err
}

func ClearedKey(ctx context.Context, pool *pgxpool.Pool) (yard int64, err error) {
	err = pool.QueryRow(ctx, "SELECT yard_id FROM trains WHERE id = $1", 1).Scan(&yard) // want `once the row that it refers to is deleted`
	return yard, err
}

func Sell(ctx context.Context, pool *pgxpool.Pool, remark string) error {
	_, err := pool.Exec(ctx, "INSERT INTO tickets (train_id, holder, remark) VALUES (1, 'a', $1)", remark)
	return err
}

func LeftOut(ctx context.Context, pool *pgxpool.Pool) (used time.Time, err error) {
	err = pool.QueryRow(ctx, "SELECT used_at FROM tickets WHERE id = $1", "a").Scan(&used) // want `NULL in a new row of tickets`
	return used, err
}

func Safe(ctx context.Context, pool *pgxpool.Pool) []error {
	var number int64
	var optional *int64
	var text string
	var used time.Time
	pool.QueryRow(ctx, "SELECT max(seats) FROM trains").Scan(&number)
	return []error{
		pool.QueryRow(ctx, "SELECT coalesce(sum(seats), 0), count(*) FROM trains").Scan(&number, &number),
		pool.QueryRow(ctx, "SELECT sum(seats) FROM trains GROUP BY yard_id").Scan(&number),
		pool.QueryRow(ctx, "SELECT max(seats), min(seats) FROM trains").Scan(&optional, new(sql.NullInt64)),
		pool.QueryRow(ctx, "SELECT t.title FROM tickets k LEFT JOIN trains t ON t.id = k.train_id").Scan(&text),
		pool.QueryRow(ctx, "SELECT used_at FROM tickets WHERE used_at IS NOT NULL").Scan(&used),
		pool.QueryRow(ctx, "SELECT t.yard_id FROM trains t JOIN yards d ON d.id = t.yard_id").Scan(&number),
		pool.QueryRow(ctx, "UPDATE tickets SET used_at = now() RETURNING used_at").Scan(&used),
	}
}
