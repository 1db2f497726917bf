package repository

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/clean/guide/db"
)

var ErrUnavailable = errors.New("every copy is on loan")

type Loans struct {
	pool    *pgxpool.Pool
	queries *db.Queries
}

func NewLoans(pool *pgxpool.Pool) *Loans {
	return &Loans{pool: pool, queries: db.New(pool)}
}

// Lend takes a copy off the shelf and records the loan, both or neither.
func (l *Loans) Lend(ctx context.Context, bookID int64, reader string) (int64, error) {
	txCtx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()

	tx, err := l.pool.Begin(txCtx)
	if err != nil {
		return 0, fmt.Errorf("begin loan: %w", err)
	}
	defer tx.Rollback(txCtx)

	q := l.queries.WithTx(tx)
	taken, err := q.TakeCopy(txCtx, bookID)
	if err != nil {
		return 0, fmt.Errorf("take copy: %w", err)
	}
	if taken == 0 {
		return 0, ErrUnavailable
	}
	id, err := q.CreateLoan(txCtx, db.CreateLoanParams{BookID: bookID, Reader: reader})
	if err != nil {
		return 0, fmt.Errorf("record loan: %w", err)
	}
	if err := tx.Commit(txCtx); err != nil {
		return 0, fmt.Errorf("commit loan: %w", err)
	}
	return id, nil
}
