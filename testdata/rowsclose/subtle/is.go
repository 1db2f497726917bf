package subtle

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"
)

func IsNil(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	switch {
	case errors.Is(err, nil):
	default:
		return err
	}
	defer rows.Close()
	return nil
}
