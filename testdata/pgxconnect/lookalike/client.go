package lookalike

import (
	"context"

	"example.com/testdata/pgxconnect/lookalike/pgx"
)

func open(ctx context.Context, addr string) (*pgx.Conn, error) {
	return pgx.Connect(ctx, addr)
}
