package forms

import (
	"context"

	pg "github.com/jackc/pgx/v5"
)

func renamed(ctx context.Context, dsn string) (*pg.Conn, error) {
	return pg.Connect(ctx, dsn) // want `opens a single connection`
}
