package lookalike

import (
	"context"

	"example.com/testdata/poolnew/lookalike/pgxpool"
)

func open(ctx context.Context) (*pgxpool.Pool, error) {
	return pgxpool.New(ctx, "workers")
}
