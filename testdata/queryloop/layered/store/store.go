package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Accounts struct{ Pool *pgxpool.Pool }

func (a Accounts) IDs(ctx context.Context) ([]int64, error) {
	rows, _ := a.Pool.Query(ctx, "SELECT id FROM accounts")
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}

func (a Accounts) Balance(ctx context.Context, id int64) (balance int64) {
	a.Pool.QueryRow(ctx, "SELECT balance FROM accounts WHERE id = $1", id).Scan(&balance)
	return balance
}
