package names

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

const insert = "INSERT INTO users (email) VALUES ($1)"

func ByConstraint(ctx context.Context, pool *pgxpool.Pool, email string) bool {
	_, err := pool.Exec(ctx, insert, email)
	return err != nil && (strings.Contains(err.Error(), "users_email_key") || strings.Contains(err.Error(), `"chk_email"`))
}

func ByConstraintAndWording(ctx context.Context, pool *pgxpool.Pool, email string) bool {
	_, err := pool.Exec(ctx, insert, email)
	return err != nil && strings.Contains(err.Error(), `unique constraint "users_email_key"`) // want `matched by its text`
}

func ByCondition(ctx context.Context, pool *pgxpool.Pool, email string) bool {
	_, err := pool.Exec(ctx, insert, email)
	return err != nil && strings.Contains(err.Error(), "unique_violation") // want `matched by its text`
}
