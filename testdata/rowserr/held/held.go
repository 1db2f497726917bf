package held

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func neverAsked(ctx context.Context, pool *pgxpool.Pool, queries []string) error {
	var all []pgx.Rows
	for _, query := range queries {
		rows, err := pool.Query(ctx, query) // want `is not reported`
		if err != nil {
			return err
		}
		all = append(all, rows)
	}
	for _, rows := range all {
		for rows.Next() {
		}
	}
	return nil
}

func askedInAnotherLoop(ctx context.Context, pool *pgxpool.Pool, queries []string) error {
	var all []pgx.Rows
	for _, query := range queries {
		rows, err := pool.Query(ctx, query)
		if err != nil {
			return err
		}
		all = append(all, rows)
	}
	for _, rows := range all {
		for rows.Next() {
		}
	}
	for _, rows := range all {
		if err := rows.Err(); err != nil {
			return err
		}
	}
	return nil
}

type cursor struct{ rows pgx.Rows }

func (c *cursor) open(ctx context.Context, pool *pgxpool.Pool) (rows pgx.Rows, err error) {
	c.rows, err = pool.Query(ctx, "SELECT 1")
	return c.rows, err
}

func callerMayAsk(ctx context.Context, pool *pgxpool.Pool, c *cursor) error {
	rows, err := c.open(ctx, pool)
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	return nil
}

func watched(ctx context.Context, pool *pgxpool.Pool) (pgx.Rows, error) {
	rows, err := pool.Query(ctx, "SELECT 1")
	go func() {
		<-ctx.Done()
		rows.Close()
		log.Print(rows.Err())
	}()
	return rows, err
}

func watcherAsks(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := watched(ctx, pool)
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	return nil
}
