package forms

import (
	"context"

	. "github.com/jackc/pgx/v5"
)

func dotted(ctx context.Context, dsn string) (*Conn, error) {
	return Connect(ctx, dsn) // want `opens a single connection`
}
