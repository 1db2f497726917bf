package single

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func Open(ctx context.Context, dsn string) (*pgx.Conn, error) {
	return pgx.Connect(ctx, dsn) // want `opens a single connection`
}
