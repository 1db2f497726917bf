package more

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

type S struct{ pool *pgxpool.Pool }

func (s *S) NoGuardOK(ctx context.Context) (*int, error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback(ctx)
	var id int
	err = tx.QueryRow(ctx, "insert into t default values returning id").Scan(&id)
	if err != nil {
		return nil, err
	}
	err = tx.Commit(ctx)
	if err != nil {
		return nil, err
	}
	return &id, nil
}

func (s *S) NoGuardBad(ctx context.Context) (*int, error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback(ctx)
	var id int
	err = tx.QueryRow(ctx, "insert into t default values returning id").Scan(&id)
	if err != nil {
		return nil, err
	}

	return &id, nil // want `this return gives a nil error, but transaction tx from line \d+ is not committed`
}

func (s *S) Exists(ctx context.Context) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
	if err != nil {
		return fmt.Errorf("u: %w", err)
	}
	return wrap(tx.Commit(ctx))
}
func wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("x: %w", err)
}
func (s *S) Handler(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		log.Print(err)
		return
	}
	defer tx.Rollback(ctx)
	tx.Exec(ctx, "UPDATE jobs SET done = true")
	if tx.Commit(ctx) != nil {
		w.WriteHeader(500)
	}
}
func (s *S) Retry(ctx context.Context) error {
	var last error
	for range 3 {
		tx, err := s.pool.Begin(ctx)
		if err != nil {
			return err
		}
		if _, last = tx.Exec(ctx, "UPDATE jobs SET done = true"); last != nil {
			tx.Rollback(ctx)
			continue
		}
		if last = tx.Commit(ctx); last == nil {
			return nil
		}
	}
	return last
}
func (s *S) Join(ctx context.Context) (err error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() {
		switch p := recover(); {
		case p != nil:
			tx.Rollback(ctx)
			panic(p)
		case err != nil:
			err = errors.Join(err, tx.Rollback(ctx))
		default:
			err = tx.Commit(ctx)
		}
	}()
	if _, err := tx.Exec(ctx, "UPDATE jobs SET done = true"); err != nil {
		return err
	}
	return nil
}
func (s *S) Changed(ctx context.Context, ids []int) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	n := 0
	for range ids {
		_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
		if err != nil {
			return err
		}
		n++
	}
	if n == 0 {
		return nil
	}
	return tx.Commit(ctx)
}
func (s *S) Dirty(ctx context.Context, a bool) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if a {
		_, err = tx.Exec(ctx, "UPDATE jobs SET done = true")
		if err != nil {
			return err
		}
	}
	if !a {
		return nil
	}
	return tx.Commit(ctx)
}

type Res struct{ Err error }

func (s *S) Result(ctx context.Context) Res {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return Res{err}
	}
	defer tx.Rollback(ctx)
	tx.Exec(ctx, "UPDATE jobs SET done = true")
	return Res{tx.Commit(ctx)}
}
