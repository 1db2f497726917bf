package forms

import (
	"context"

	"github.com/jackc/pgx/v5"
)

var dial = pgx.Connect // want `opens a single connection`

func throughVariable(ctx context.Context, dsn string) (*pgx.Conn, error) {
	return dial(ctx, dsn)
}

type listener struct {
	connect func(context.Context, *pgx.ConnConfig) (*pgx.Conn, error)
}

func newListener() *listener {
	return &listener{
		connect: pgx.ConnectConfig, // want `opens a single connection`
	}
}
