package unread

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func askedTooEarly(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "DELETE FROM depots") // want `of a write are closed unread`
	if err != nil {
		return err
	}
	defer rows.Close()
	return rows.Err()
}

func send(ctx context.Context, pool *pgxpool.Pool, sql string) (pgx.Rows, error) {
	return pool.Query(ctx, sql)
}

func finish(rows pgx.Rows) error {
	rows.Close()
	return rows.Err()
}

func throughWrapper(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := send(ctx, pool, "DELETE FROM depots") // want `of a write are closed unread`
	if err != nil {
		return err
	}
	rows.Close()
	return nil
}

func askedByHelper(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := send(ctx, pool, "DELETE FROM depots")
	if err != nil {
		return err
	}
	return finish(rows)
}

func askedByDefer(ctx context.Context, pool *pgxpool.Pool) (err error) {
	rows, err := pool.Query(ctx, "DELETE FROM depots")
	if err != nil {
		return err
	}
	defer func() {
		rows.Close()
		err = rows.Err()
	}()
	return nil
}

func onlyRead(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT 1 FROM depots")
	if err != nil {
		return err
	}
	rows.Close()
	return nil
}

func collected(ctx context.Context, pool *pgxpool.Pool) error {
	rows, _ := pool.Query(ctx, "DELETE FROM depots RETURNING id")
	defer rows.Close()
	_, err := pgx.CollectRows(rows, pgx.RowTo[int])
	return err
}

func nextIgnored(ctx context.Context, pool *pgxpool.Pool) {
	rows, _ := pool.Query(ctx, "DELETE FROM depots") // want `of a write are closed unread`
	defer rows.Close()
	rows.Next()
}

func nextIgnoredThenAsked(ctx context.Context, pool *pgxpool.Pool) error {
	rows, _ := pool.Query(ctx, "DELETE FROM depots")
	defer rows.Close()
	rows.Next()
	return rows.Err()
}
