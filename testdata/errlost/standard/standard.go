package standard

import (
	"context"
	"database/sql"
	"errors"
)

func ResultFirst(ctx context.Context, db *sql.DB) (int64, error) {
	result, err := db.ExecContext(ctx, "DELETE FROM shelves")
	n, _ := result.RowsAffected() // want `a failure panics`
	return n, err
}

func ErrorFirst(ctx context.Context, db *sql.DB) (int64, error) {
	result, err := db.ExecContext(ctx, "DELETE FROM shelves")
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func AfterCommit(ctx context.Context, db *sql.DB) (err error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, tx.Rollback()) }() // want `fails after a good Commit`
	return tx.Commit()
}

func NoNext(ctx context.Context, db *sql.DB, id *int) error {
	rows, err := db.QueryContext(ctx, "SELECT id FROM shelves")
	if err != nil {
		return err
	}
	defer rows.Close()
	return rows.Scan(id) // want `before any call of Next`
}

// Unlike pgx's, these rows do not keep the error of a Scan.
func ScanSetAgain(rows *sql.Rows, id *int) error {
	err := rows.Scan(id) // want `sets err again`
	err = rows.Err()
	return err
}
