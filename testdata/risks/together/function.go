package together

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type database = *pgxpool.Pool

func contextOf(r *http.Request) context.Context { return r.Context() }

func connect(ctx context.Context, config *pgx.ConnConfig) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, config)
}

func find(db database, id *int) error {
	if err := db.QueryRow(context.Background(), "SELECT id FROM users").Scan(id); err != nil {
		return fmt.Errorf("find: %w", err)
	}
	return nil
}

func TwoDeadlines(ctx context.Context, db database) (n int, err error) {
	ctx, _ = context.WithTimeout(ctx, time.Minute)
	ctx, _ = context.WithCancelCause(ctx)
	rows, err := db.Query(ctx, "SELECT id FROM users")
	if err != nil {
		return 0, err
	}
	for rows.Next() {
		n++
	}
	return n, nil
}
