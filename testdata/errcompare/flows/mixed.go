package flows

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

func withdraw(ctx context.Context, pool *pgxpool.Pool, amount int) error {
	if amount < 0 {
		return fmt.Errorf("negative amount %d", amount)
	}
	_, err := pool.Exec(ctx, "UPDATE accounts SET balance = balance - $1", amount)
	return err
}

func Mixed(ctx context.Context, pool *pgxpool.Pool) []bool {
	err := withdraw(ctx, pool, 1)
	return []bool{
		strings.Contains(err.Error(), "negative amount"),
		strings.Contains(err.Error(), "23514"),                     // want `by its text`
		withdraw(ctx, pool, 2).Error() == context.Canceled.Error(), // want `by its text`
		strings.Contains(pool.Ping(ctx).Error(), "anything"),       // want `by its text`
	}
}
