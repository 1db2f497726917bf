package svc

import (
	"context"
	"errors"
	"iter"
	"log"
	"net/http"

	"example.com/testdata/rowserr/svc/scan"
	pool4 "github.com/jackc/pgx/v4/pgxpool"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

type S struct {
	pool, other *pgxpool.Pool
	q           *Queries
	hc          *http.Client
}
type DBTX interface {
	Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
	Query(context.Context, string, ...any) (pgx.Rows, error)
	QueryRow(context.Context, string, ...any) pgx.Row
}
type Queries struct{ db DBTX }

func New(db DBTX) *Queries                   { return &Queries{db} }
func (q *Queries) WithTx(tx pgx.Tx) *Queries { return &Queries{db: tx} }
func (q *Queries) Mark(ctx context.Context) error {
	_, err := q.db.Exec(ctx, "UPDATE jobs SET done = true")
	return err
}
func (q *Queries) Count(ctx context.Context) (n int, err error) {
	err = q.db.QueryRow(ctx, "SELECT id FROM jobs").Scan(&n)
	return
}
func NewS(p, o *pgxpool.Pool) *S { return &S{pool: p, other: o, q: New(p)} }

func (s *S) IterOK(ctx context.Context) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		rows, err := s.q.db.Query(ctx, "SELECT id FROM jobs")
		if err != nil {
			yield(0, err)
			return
		}
		defer rows.Close()
		for rows.Next() {
			var n int
			err := rows.Scan(&n)
			if !yield(n, err) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(0, err)
		}
	}
}

func (s *S) IterBad(ctx context.Context) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		rows, err := s.q.db.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of the rows is not reported before the function ends on line \d+`
		if err != nil {
			yield(0, err)
			return
		}
		defer rows.Close()
		for rows.Next() {
			var n int
			err := rows.Scan(&n)
			if !yield(n, err) {
				return
			}
		}
	}
}

func (s *S) HelperOK(ctx context.Context) ([]int, error) {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return scan.Checked[int](rows)
}

func (s *S) HelperBad(ctx context.Context) ([]int, error) {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return scan.All[int](rows)
}

func (s *S) CallerChecksOK(ctx context.Context) ([]int, error) {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	v, err := scan.All[int](rows)
	if err != nil {
		return nil, err
	}
	return v, rows.Err()
}

func (s *S) CallerChecksBad(ctx context.Context) ([]int, error) {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	v, err := scan.All[int](rows)
	if err != nil {
		return nil, err
	}
	return v, nil
}

func (s *S) DeferredOK(ctx context.Context) (err error) {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return err
	}
	defer func() { rows.Close(); err = errors.Join(err, rows.Err()) }()
	for rows.Next() {
		log.Print(1)
	}
	return nil
}

func (s *S) DeferredBad(ctx context.Context) (err error) {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	defer func() { rows.Close(); _ = rows.Err() }()
	for rows.Next() {
		log.Print(1)
	}
	return nil
}

func (s *S) OtherOK(ctx context.Context) error {
	a, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return err
	}
	defer a.Close()
	for a.Next() {
	}
	if a.Err() != nil {
		return a.Err()
	}
	b, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return err
	}
	defer b.Close()
	for b.Next() {
	}
	return b.Err()
}

func (s *S) OtherBad(ctx context.Context) error {
	a, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return err
	}
	defer a.Close()
	for a.Next() {
	}
	if a.Err() != nil {
		return a.Err()
	}
	b, err := s.pool.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of rows b is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	defer b.Close()
	for b.Next() {
	}
	return a.Err()
}

func (s *S) NilErrOK(ctx context.Context) error {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	if rows.Err() != nil {
		return rows.Err()
	}
	return nil
}

func (s *S) NilErrBad(ctx context.Context) error {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	if rows.Err() != nil {
		return err
	}
	return nil
}

func (s *S) InsideOK(ctx context.Context) error {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return err
	}
	defer rows.Close()
	for {
		if !rows.Next() {
			break
		}
		if err := rows.Err(); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (s *S) InsideBad(ctx context.Context) error {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	defer rows.Close()
	for {
		if !rows.Next() {
			break
		}
		if err := rows.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (s *S) EmptyOK(ctx context.Context) (*int, error) {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	n := 0
	for rows.Next() {
		n++
	}

	return &n, rows.Err()
}

func (s *S) EmptyBad(ctx context.Context) (*int, error) {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	n := 0
	for rows.Next() {
		n++
	}
	if n == 0 {
		return nil, nil
	}
	return &n, rows.Err()
}

func V4OK(ctx context.Context, p *pool4.Pool) (bool, error) {
	rows, err := p.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return false, err
	}
	defer rows.Close()
	found := rows.Next()
	return found, rows.Err()
}

func V4Bad(ctx context.Context, p *pool4.Pool) (bool, error) {
	rows, err := p.Query(ctx, "SELECT id FROM jobs") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return false, err
	}
	defer rows.Close()
	found := rows.Next()
	return found, nil
}

func (s *S) CursorOK(ctx context.Context) error {
	c, err := scan.Open(ctx, s.pool)
	if err != nil {
		return err
	}
	defer c.Close()
	for c.Next() {
	}
	return c.Err()
}

func (s *S) CursorBad(ctx context.Context) error {
	c, err := scan.Open(ctx, s.pool) // want `once Next returns false, the Err of the rows in c is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	defer c.Close()
	for c.Next() {
	}
	return nil
}

func (s *S) RangedOK(ctx context.Context) error {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs")
	if err != nil {
		return err
	}
	defer rows.Close()
	for n := range scan.Each(rows) {
		log.Print(n)
	}
	return rows.Err()
}

func (s *S) RangedBad(ctx context.Context) error {
	rows, err := s.pool.Query(ctx, "SELECT id FROM jobs") // want `the rows are read in a loop and nothing asks their Err`
	if err != nil {
		return err
	}
	defer rows.Close()
	for n := range scan.Each(rows) {
		log.Print(n)
	}
	return nil
}

func (s *S) BatchOK(ctx context.Context, b *pgx.Batch) error {
	br := s.pool.SendBatch(ctx, b)
	defer br.Close()
	rows, err := br.Query()
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	return br.Close()
}

func (s *S) BatchBad(ctx context.Context, b *pgx.Batch) error {
	br := s.pool.SendBatch(ctx, b)
	defer br.Close()
	rows, err := br.Query() // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	return nil
}
