package summaries // want package:"exports" package:"method sets"

import (
	"context"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Store struct{ pool *pgxpool.Pool }

func New(pool *pgxpool.Pool) *Store { // want New:`^\Qreturns 0: new0; new0.pool: holds $0\E$`
	return &Store{pool}
}

func Open(ctx context.Context) (*Store, error) { // want Open:`^\Qreturns 0: new0; new0.pool: holds new2; new2: pool, owed, pinged; create; ping new2 (error returned)\E$`
	pool, err := pgxpool.New(ctx, os.Getenv("DSN"))
	if err != nil {
		return nil, err
	}
	return New(pool), pool.Ping(ctx)
}

func (s *Store) Begin(ctx context.Context) (pgx.Tx, error) { // want Begin:`^\Qreturns 0: new0; new0: transaction from $0.pool, owed; begin $0.pool\E$`
	return s.pool.Begin(ctx)
}

func Finish(ctx context.Context, tx pgx.Tx, failure error) error { // want Finish:`^\Qrollback $1; commit $1 (unless nil, error returned); $1 is ended, rolled back if $2 set with result 0 set; $1 is ended, committed if $2 zero\E$`
	if failure != nil {
		_ = tx.Rollback(ctx)
		return failure
	}
	return tx.Commit(ctx)
}

func FinishThrough(ctx context.Context, tx pgx.Tx, err *error) { // want FinishThrough:`^\Qcommit $1 (unless nil, error stored); $1 is untouched if *$2 set; $1 is ended, committed if *$2 zero\E$`
	if *err == nil {
		*err = tx.Commit(ctx)
	}
}

func (s *Store) InTx(ctx context.Context, work func() error) error { // want InTx:`^\Qbegin $0.pool; call $2 (in a transaction, error returned)\E$`
	tx, err := s.Begin(ctx)
	if err != nil {
		return err
	}
	return Finish(ctx, tx, work())
}

func (s *Store) Purge(ctx context.Context) { // want Purge:`^\Qstatement $0.pool (in a goroutine, writes)\E$`
	go s.pool.Exec(ctx, "DELETE FROM sessions")
}

func (s *Store) Closer() func() { // want Closer:`^\Qreturns 0: new0; new0: func {close $0.pool}; new0.~: holds $0|$0.pool; $0.pool is untouched\E$`
	return func() { s.pool.Close() }
}

func Drain(rows pgx.Rows) { // want Drain:`^\Qnext $0 (in a loop); $0 is ended, drained\E$`
	for rows.Next() {
	}
}

var (
	once   sync.Once
	shared *pgxpool.Pool
)

func Lazy(ctx context.Context) *pgxpool.Pool { // want Lazy:`^\Qreturns 0: summaries.shared|new1; summaries.shared: holds new1; new1: pool, owed; create (once); replace summaries.shared (once)\E$`
	once.Do(func() { shared, _ = pgxpool.New(ctx, os.Getenv("DSN")) })
	return shared
}

func Bounded(ctx context.Context) (context.Context, context.CancelFunc) { // want Bounded:`^\Qreturns 0: $0; returns 1: new1; new1: cancel func, owed\E$`
	return context.WithTimeout(ctx, time.Second)
}

func Notify(url string) { // want Notify:`^\Qblock\E$`
	_, _ = http.Get(url)
}

func Die(err error) { // want Die:`^\Qhalts\E$`
	log.Fatal(err)
}

func Recur(ctx context.Context, tx pgx.Tx, n int) { // want Recur:`^\Qlend $0; lend $1\E$`
	if n > 0 {
		Recur(ctx, tx, n-1)
	}
}

func Hand(tx pgx.Tx, to interface{ Take(pgx.Tx) }) { // want Hand:`^\Qinvoke Take on $1 with $0\E$`
	to.Take(tx)
}

func Sum(a, b int) int { // want Sum:`^\Qdoes nothing\E$`
	return a + b
}
