package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func ReadAfterRelease(ctx context.Context, pool *pgxpool.Pool) (id int64, err error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return 0, err
	}
	row := conn.QueryRow(ctx, "SELECT id FROM accounts")
	conn.Release()
	return id, row.Scan(&id) // want `row\.Scan reads from connection conn after conn\.Release on line \d+`
}

func TxReturnedDespiteRollback(ctx context.Context, pool *pgxpool.Pool) (pgx.Tx, error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback(ctx)
	return tx, nil // want `the caller cannot use transaction tx returned here: a deferred call ends it first`
}

func RowsReturnedDespiteRollback(ctx context.Context, pool *pgxpool.Pool) (pgx.Rows, error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback(ctx)
	return tx.Query(ctx, "SELECT id FROM accounts") // want `the caller cannot use the rows returned here: a deferred call ends transaction tx first`
}

type store struct{ pool *pgxpool.Pool }

func InStructDespiteClose(ctx context.Context, dsn string) (*store, error) {
	pool, err := pgxpool.New(ctx, dsn)
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	return &store{pool}, nil // want `the caller cannot use the pool returned here: a deferred call ends it first`
}

func CommitInLoop(ctx context.Context, tx pgx.Tx, n int) error {
	for range n {
		if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); err != nil { // want `tx\.Exec uses the transaction after tx\.Commit on line \d+, and fails with ErrTxClosed`
			return err
		}
		if err := tx.Commit(ctx); err != nil {
			return err
		}
	}
	return nil
}
