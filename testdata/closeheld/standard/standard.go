package standard

import (
	"context"
	"database/sql"
)

func ConnUnderTx(ctx context.Context, db *sql.DB) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		conn.Close()
		return err
	}
	defer tx.Rollback()
	defer conn.Close() // want `conn.Close closes the connection while it is held by transaction tx`
	if _, err := tx.Exec("DELETE FROM labels"); err != nil {
		return err
	}
	return tx.Commit()
}

func ConnAfterRows(ctx context.Context, db *sql.DB) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	rows, err := conn.QueryContext(ctx, "SELECT id FROM shelves")
	if err != nil {
		return err
	}
	defer rows.Close()
	return nil
}

func DBReturnsAtOnce(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	return db.Close()
}
