package svc

import (
	"context"
	"errors"
	"iter"
	"log"
	"log/slog"
	"net/http"

	pgx4 "github.com/jackc/pgx/v4"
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

func (s *S) SqlcOK(ctx context.Context, skip bool) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	q := s.q.WithTx(tx)
	_, err = q.Count(ctx)
	if err != nil {
		return err
	}
	if skip {
		return nil
	}
	return tx.Commit(ctx)
}

func (s *S) SqlcBad(ctx context.Context, skip bool) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	q := s.q.WithTx(tx)
	err = q.Mark(ctx)
	if err != nil {
		return err
	}
	if skip {
		return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
	}
	return tx.Commit(ctx)
}

func (s *S) CTEOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "-- name: Move :exec\nWITH x AS (SELECT 1) SELECT * FROM jobs FOR UPDATE")
	if err != nil {
		return err
	}
	return nil
}

func (s *S) CTEBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "-- name: Move :exec\nWITH x AS (SELECT 1) INSERT INTO t SELECT * FROM x")
	if err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func (s *S) ReturningOK(ctx context.Context) (*int, error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback(ctx)
	var id int
	err = tx.QueryRow(ctx, "insert into t default values returning id").Scan(&id)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	err = tx.Commit(ctx)
	if err != nil {
		return nil, err
	}
	return &id, nil
}

func (s *S) ReturningBad(ctx context.Context) (*int, error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback(ctx)
	var id int
	err = tx.QueryRow(ctx, "insert into t default values returning id").Scan(&id)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}

	return &id, nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func (s *S) TailOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := New(tx).Mark(ctx); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) TailBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return New(tx).Mark(ctx) // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func (s *S) RetErrOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err == nil {
		err = tx.Commit(ctx)
	}
	return err
}

func (s *S) RetErrBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")

	return err // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func (s *S) BatchOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	b := &pgx.Batch{}
	b.Queue("UPDATE jobs SET done = true")
	err = tx.SendBatch(ctx, b).Close()
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) BatchBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	b := &pgx.Batch{}
	b.Queue("UPDATE jobs SET done = true")
	err = tx.SendBatch(ctx, b).Close()
	if err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func (s *S) AffectedOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	tag, err := tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	switch n := tag.RowsAffected(); {
	case n == 0:
		return nil
	}
	return tx.Commit(ctx)
}

func (s *S) AffectedBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	tag, err := tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	switch n := tag.RowsAffected(); {
	case n > 0:
		return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
	}
	return tx.Commit(ctx)
}

func (s *S) UnnamedOK(ctx context.Context) (err error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			tx.Rollback(ctx)
			return
		}
		err = tx.Commit(ctx)
	}()
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	return err
}

func (s *S) UnnamedBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			tx.Rollback(ctx)
			return
		}
		err = tx.Commit(ctx) // want `the error of tx\.Commit never reaches the caller`
	}()
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	return err
}

func (s *S) OverwrittenOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	err = tx.Commit(ctx)
	if err != nil {
		return err
	}
	err = s.pool.Ping(ctx)
	return err
}

func (s *S) OverwrittenBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	err = tx.Commit(ctx) // want `the error of tx\.Commit never reaches the caller`

	err = s.pool.Ping(ctx)
	return err
}

func (s *S) LoggedOK(ctx context.Context) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return
	}
	defer tx.Rollback(ctx)
	tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err := tx.Commit(ctx); err != nil {
		slog.Error("commit", "err", err)
	}
	return
}

func (s *S) LoggedBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err := tx.Commit(ctx); err != nil { // want `the error of tx\.Commit never reaches the caller`
		slog.Error("commit", "err", err)
	}
	return nil
}

func (s *S) WrongErrOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	if cerr := tx.Commit(ctx); cerr != nil {
		return cerr
	}
	return nil
}

func (s *S) WrongErrBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	if cerr := tx.Commit(ctx); cerr != nil { // want `the error of tx\.Commit never reaches the caller`
		return err
	}
	return nil
}

func (s *S) SwallowOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE jobs SET done = true"); err != nil {
		tx.Rollback(ctx)
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) SwallowBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE jobs SET done = true"); err != nil {
		tx.Rollback(ctx)
		return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
	}
	return tx.Commit(ctx)
}

func V4FuncOK(ctx context.Context, p *pool4.Pool) error {
	return p.BeginFunc(ctx, func(tx pgx4.Tx) error {
		_, err := tx.Exec(ctx, "UPDATE jobs SET done = true")
		if err != nil {
			return err
		}
		return nil
	})
}

func V4FuncBad(ctx context.Context, p *pool4.Pool) error {
	return p.BeginFunc(ctx, func(tx pgx4.Tx) error {
		_, err := tx.Exec(ctx, "UPDATE jobs SET done = true")
		if err != nil {
			return err
		}
		return tx.Commit(ctx) // want `tx\.Commit ends a transaction that p\.BeginFunc ends itself`
	})
}

func (s *S) SeqOK(ctx context.Context, ids iter.Seq[int]) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	for id := range ids {
		_, err := tx.Exec(ctx, "UPDATE jobs SET done = true")
		if err != nil {
			return err
		}
		if id == 0 {
			break
		}
	}
	return tx.Commit(ctx)
}

func (s *S) SeqBad(ctx context.Context, ids iter.Seq[int]) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	for id := range ids {
		_, err := tx.Exec(ctx, "UPDATE jobs SET done = true")
		if err != nil {
			return err
		}
		if id == 0 {
			return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
		}
	}
	return tx.Commit(ctx)
}

type Unit struct{ pgx.Tx }

func (s *S) unit(ctx context.Context) (*Unit, error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return &Unit{tx}, nil
}
func (u *Unit) Save(ctx context.Context) error {
	_, err := u.CopyFrom(ctx, pgx.Identifier{"t"}, nil, pgx.CopyFromRows(nil))
	return err
}
func (u *Unit) Done(ctx context.Context) error { return u.Commit(ctx) }

func (s *S) OwnOK(ctx context.Context) error {
	u, err := s.unit(ctx)
	if err != nil {
		return err
	}
	defer u.Rollback(ctx)
	err = u.Save(ctx)
	if err != nil {
		return err
	}
	return u.Done(ctx)
}

func (s *S) OwnBad(ctx context.Context) error {
	u, err := s.unit(ctx)
	if err != nil {
		return err
	}
	defer u.Rollback(ctx)
	err = u.Save(ctx)
	if err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction u from line \d+ is not committed`
}

func (s *S) OwnDropOK(ctx context.Context) error {
	u, err := s.unit(ctx)
	if err != nil {
		return err
	}
	defer u.Rollback(ctx)
	err = u.Save(ctx)
	if err != nil {
		return err
	}
	err = u.Done(ctx)
	return err
}

func (s *S) OwnDropBad(ctx context.Context) error {
	u, err := s.unit(ctx)
	if err != nil {
		return err
	}
	defer u.Rollback(ctx)
	err = u.Save(ctx)
	if err != nil {
		return err
	}
	_ = u.Done(ctx) // want `the error of u\.Done never reaches the caller`
	return err
}

func finish(ctx context.Context, tx pgx.Tx, e *error) {
	if *e != nil {
		tx.Rollback(ctx)
		return
	}
	*e = tx.Commit(ctx)
}

func (s *S) PtrLostOK(ctx context.Context) (err error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer finish(ctx, tx, &err)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	return err
}

func (s *S) PtrLostBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer finish(ctx, tx, &err) // want `the error of finish never reaches the caller`
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	return err
}

func (s *S) SavepointOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	sp, err := tx.Begin(ctx)
	if err != nil {
		return err
	}
	_, err = sp.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	err = sp.Commit(ctx)
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) SavepointBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	sp, err := tx.Begin(ctx)
	if err != nil {
		return err
	}
	_, err = sp.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	err = sp.Commit(ctx)
	if err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func (s *S) Dry(ctx context.Context, dry bool) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	end := tx.Commit
	if dry {
		end = tx.Rollback
	}
	return end(ctx)
}

func (s *S) Chan(ctx context.Context, out chan error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		log.Print(err)
		return
	}
	defer tx.Rollback(ctx)
	tx.Exec(ctx, "UPDATE jobs SET done = true")
	out <- tx.Commit(ctx)
}

func (s *S) ClosureOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	put := func() error { _, err := tx.Exec(ctx, "UPDATE jobs SET done = true"); return err }
	err = put()
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) ClosureBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	put := func() error { _, err := tx.Exec(ctx, "UPDATE jobs SET done = true"); return err }
	err = put()
	if err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}
