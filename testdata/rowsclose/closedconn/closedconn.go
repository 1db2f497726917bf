package closedconn

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func ownConnection(ctx context.Context) error {
	conn, err := pgx.Connect(ctx, "")
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	rows, err := conn.Query(ctx, "SELECT 1")
	if err != nil {
		return err
	}
	if rows.Next() {
		return nil
	}
	return pgx.ErrNoRows
}

func lastUse(ctx context.Context, conn *pgx.Conn) bool {
	rows, _ := conn.Query(ctx, "SELECT 1")
	return rows.Next()
}

func firstUse(ctx context.Context, conn *pgx.Conn) bool {
	rows, _ := conn.Query(ctx, "SELECT 1") // want `are not closed`
	return rows.Next()
}

func Both(ctx context.Context) bool {
	conn, err := pgx.Connect(ctx, "")
	if err != nil {
		return false
	}
	defer conn.Close(ctx)
	return firstUse(ctx, conn) && lastUse(ctx, conn)
}
