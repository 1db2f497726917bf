package unlimited

import (
	"context"
	"database/sql"
)

func InLoop(ctx context.Context, db *sql.DB) error {
	rows, err := db.QueryContext(ctx, "SELECT id FROM shelves")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		db.ExecContext(ctx, "DELETE FROM labels")
	}
	return rows.Err()
}
