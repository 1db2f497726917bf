package cursorwithwatcher

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Cursor[T any] struct{ rows pgx.Rows }

func Open[T any](ctx context.Context, pool *pgxpool.Pool, q string) (*Cursor[T], error) {
	rows, err := pool.Query(ctx, q)
	if err != nil {
		return nil, err
	}
	c := &Cursor[T]{rows: rows}
	go func() {
		<-ctx.Done()
		c.Close()
	}()
	return c, nil
}

func (c *Cursor[T]) Close() { c.rows.Close() }

func (c *Cursor[T]) Step() (v T, ok bool) {
	if !c.rows.Next() {
		c.Close()
		return v, false
	}
	if err := c.rows.Scan(&v); err != nil {
		panic(err)
	}
	return v, true
}

func All[T any](ctx context.Context, pool *pgxpool.Pool, q string) (out []T, err error) {
	c, err := Open[T](ctx, pool, q) // want `once Next returns false, the Err of .* is not reported`
	if err != nil {
		return nil, err
	}
	defer c.Close()
	for {
		v, ok := c.Step()
		if !ok {
			break
		}
		out = append(out, v)
	}
	return out, nil
}
