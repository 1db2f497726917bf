package standard

import (
	"context"
	"database/sql"
)

func Limit(db *sql.DB) { db.SetMaxOpenConns(8) }

func InLoop(ctx context.Context, db *sql.DB) error {
	rows, err := db.QueryContext(ctx, "SELECT id FROM shelves")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		db.ExecContext(ctx, "DELETE FROM labels") // want `second connection`
	}
	return rows.Err()
}

func Prepared(ctx context.Context, db *sql.DB) error {
	stmt, err := db.PrepareContext(ctx, "DELETE FROM labels")
	if err != nil {
		return err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = stmt.ExecContext(ctx) // want `held by connection conn`
	return err
}
