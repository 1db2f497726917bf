package scan

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func All[T any](r pgx.Rows) (o []T, _ error) {
	for r.Next() {
		var v T
		err := r.Scan(&v)
		if err != nil {
			return nil, err
		}
		o = append(o, v)
	}
	return o, nil
}
func Checked[T any](r pgx.Rows) ([]T, error) {
	o, err := All[T](r)
	if err != nil {
		return nil, err
	}
	return o, r.Err()
}
func Each(r pgx.Rows) iter.Seq[int] {
	return func(y func(int) bool) {
		for r.Next() {
			if !y(1) {
				return
			}
		}
	}
}

type C struct{ r pgx.Rows }

func Open(ctx context.Context, p *pgxpool.Pool) (*C, error) {
	r, err := p.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return nil, err
	}
	return &C{r}, nil
}
func (c *C) Next() bool { return c.r.Next() }
func (c *C) Err() error { return c.r.Err() }
func (c *C) Close()     { c.r.Close() }
