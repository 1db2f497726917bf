package callbacks

import (
	"context"
	"errors"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Shop struct{ pool, archive *pgxpool.Pool }

func (s *Shop) touch(ctx context.Context, id int64) error {
	_, err := s.pool.Exec(ctx, "UPDATE shelves SET seen = now() WHERE id = $1", id)
	return err
}

func (s *Shop) ForEachRow(ctx context.Context) error {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	var id int64
	_, err := pgx.ForEachRow(rows, []any{&id}, func() error {
		return s.touch(ctx, id) // want `held by the rows`
	})
	return err
}

func each(ctx context.Context, pool *pgxpool.Pool, visit func(context.Context, int64) error) error {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	defer rows.Close()
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return err
		}
		if err := visit(ctx, id); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (s *Shop) Literal(ctx context.Context) error {
	return each(ctx, s.pool, func(ctx context.Context, id int64) error {
		return s.touch(ctx, id) // want `s.touch asks .* held by each on line \d+`
	})
}

func (s *Shop) Method(ctx context.Context) error {
	return each(ctx, s.pool, s.touch) // want `the callback asks .* held by each`
}

func (s *Shop) ReportedInTheCallees(ctx context.Context) error {
	return errors.Join(s.Literal(ctx), s.Method(ctx), s.ForEachRow(ctx), s.LendsRows(ctx))
}

func (s *Shop) AnotherPool(ctx context.Context) error { return each(ctx, s.archive, s.touch) }

func afterAll(ctx context.Context, pool *pgxpool.Pool, visit func(context.Context, int64) error) error {
	rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	for _, id := range ids {
		err = errors.Join(err, visit(ctx, id))
	}
	return err
}

func (s *Shop) Collected(ctx context.Context) error { return afterAll(ctx, s.pool, s.touch) }

func (s *Shop) touchWhileReading(ctx context.Context, rows pgx.Rows) error {
	defer rows.Close()
	for rows.Next() {
		s.touch(ctx, 0)
	}
	return rows.Err()
}

func (s *Shop) touchAfterReading(ctx context.Context, rows pgx.Rows) error {
	for rows.Next() {
	}
	return errors.Join(rows.Err(), s.touch(ctx, 0))
}

func (s *Shop) LendsRows(ctx context.Context) error {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	return s.touchWhileReading(ctx, rows) // want `held by the rows`
}

func (s *Shop) LendsRowsToBeDrained(ctx context.Context) error {
	rows, _ := s.pool.Query(ctx, "SELECT id FROM shelves")
	return s.touchAfterReading(ctx, rows)
}

func shelves(ctx context.Context, pool *pgxpool.Pool) iter.Seq2[int64, error] {
	return func(yield func(int64, error) bool) {
		rows, _ := pool.Query(ctx, "SELECT id FROM shelves")
		defer rows.Close()
		for rows.Next() {
			var id int64
			if err := rows.Scan(&id); !yield(id, err) {
				return
			}
		}
	}
}

func (s *Shop) Iterator(ctx context.Context) {
	for id := range shelves(ctx, s.pool) {
		s.touch(ctx, id) // want `held by the loop on line \d+`
	}
	for id := range shelves(ctx, s.archive) {
		s.touch(ctx, id)
	}
}
