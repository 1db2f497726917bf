package rowsinslice

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func open(ctx context.Context, pool *pgxpool.Pool) ([]pgx.Rows, error) {
	rows, err := pool.Query(ctx, "SELECT label FROM parcels")
	if err != nil {
		return nil, err
	}
	return []pgx.Rows{rows}, nil
}

func drain(rows pgx.Rows) (out []string, err error) {
	for rows.Next() {
		var s string
		if err := rows.Scan(&s); err != nil {
			return nil, err
		}
		out = append(out, s)
	}
	return out, nil
}

func Labels(ctx context.Context, pool *pgxpool.Pool) (all []string, err error) {
	sets, err := open(ctx, pool) // want `once Next returns false, the Err of .* is not reported`
	if err != nil {
		return nil, err
	}
	defer func() {
		for _, r := range sets {
			r.Close()
		}
	}()
	for _, r := range sets {
		some, err := drain(r)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}
