package svc

import (
	"context"
	"iter"
	"log"
	"net/http"

	"example.com/testdata/txbypass/svc/repo"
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

func (s *S) SqlcOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	err = s.q.WithTx(tx).Mark(ctx)
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) SqlcBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	err = s.q.Mark(ctx) // want `s\.q\.Mark uses the pool while transaction tx from line \d+ is open`
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) audit(ctx context.Context) error  { return s.audit2(ctx) }
func (s *S) audit2(ctx context.Context) error { return repo.Put(ctx, s.pool) }
func (s *S) withTx(ctx context.Context, f func(pgx.Tx) error) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	err = f(tx)
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}
func (s *S) pick(tx pgx.Tx) DBTX {
	if tx != nil {
		return tx
	}
	return s.pool
}
func (s *S) Pool() *pgxpool.Pool { return s.pool }

func (s *S) DeepOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	err = tx.Commit(ctx)
	if err != nil {
		return err
	}
	err = s.audit(ctx)
	if err != nil {
		return err
	}
	return nil
}

func (s *S) DeepBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)

	err = s.audit(ctx) // want `s\.audit uses the pool while transaction tx from line \d+ is open`
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) WrapperOK(ctx context.Context) error {
	return s.withTx(ctx, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, "UPDATE jobs SET done = true")
		return err
	})
}

func (s *S) WrapperBad(ctx context.Context) error {
	return s.withTx(ctx, func(tx pgx.Tx) error {
		_, err := s.pool.Exec(ctx, "UPDATE jobs SET done = true") // want `s\.pool\.Exec uses the pool while the transaction from line \d+ is open`
		return err
	})
}

func (s *S) FuncOK(ctx context.Context) error {
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{}, func(tx pgx.Tx) error {
		return repo.Put(ctx, tx)
	})
}

func (s *S) FuncBad(ctx context.Context) error {
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{}, func(tx pgx.Tx) error {
		return repo.Put(ctx, s.pool) // want `repo\.Put uses the pool while the transaction from line \d+ is open`
	})
}

func (s *S) PickOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = s.pick(tx).Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) PickBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = s.Pool().Exec(ctx, "UPDATE jobs SET done = true") // want `Exec uses the pool while transaction tx from line \d+ is open`
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) GenericOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = repo.All[int](ctx, s.other)
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) GenericBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = repo.All[int](ctx, s.pool) // want `this call uses the pool while transaction tx from line \d+ is open`
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) SeqOK(ctx context.Context, ids iter.Seq[int]) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	for range ids {
		_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
		if err != nil {
			return err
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
	for range ids {
		_, err = s.pool.Exec(ctx, "UPDATE jobs SET done = true") // want `s\.pool\.Exec uses the pool while transaction tx from line \d+ is open`
		if err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}

func (s *S) NestedOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)

	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) NestedBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	err = s.withTx(ctx, func(pgx.Tx) error { return nil }) // want `s\.withTx begins another transaction while transaction tx from line \d+ is open`
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) AcqOK(ctx context.Context) error {
	c, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer c.Release()
	tx, err := c.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = c.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) AcqBad(ctx context.Context) error {
	c, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer c.Release()
	tx, err := c.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = s.pool.Exec(ctx, "UPDATE jobs SET done = true") // want `s\.pool\.Exec uses the pool while transaction tx from line \d+ is open`
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *S) Later(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	after := func() { s.audit(ctx) }
	go s.audit(ctx)
	log.Print(s.pool.Stat().IdleConns())
	if _, err := tx.Exec(ctx, "UPDATE jobs SET done = true"); err != nil {
		tx.Rollback(ctx)
		return s.audit(ctx)
	}
	err = tx.Commit(ctx)
	if err != nil {
		return err
	}
	after()
	return nil
}

type Emb struct{ *pool4.Pool }

func (e Emb) V4OK(ctx context.Context) error {
	return e.BeginFunc(ctx, func(tx pgx4.Tx) error {
		_, err := tx.Exec(ctx, "UPDATE jobs SET done = true")
		return err
	})
}

func (e Emb) V4Bad(ctx context.Context) error {
	return e.BeginFunc(ctx, func(tx pgx4.Tx) error {
		_, err := e.Exec(ctx, "UPDATE jobs SET done = true") // want `e\.Exec uses the pool while the transaction from line \d+ is open`
		return err
	})
}

type Orders struct {
	pool  *pgxpool.Pool
	users *repo.Users
}

func NewOrders(p *pgxpool.Pool) *Orders { return &Orders{pool: p, users: repo.NewUsers(p)} }

func (s *Orders) PlaceOK(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	err = s.users.Aware(repo.With(ctx, tx))
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *Orders) PlaceBad(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	err = s.users.Touch(repo.With(ctx, tx)) // want `s\.users\.Touch uses the pool while transaction tx from line \d+ is open`
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}
