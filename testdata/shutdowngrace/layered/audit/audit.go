package audit

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Log struct{ Pool *pgxpool.Pool }

func (l Log) Note(text string) {
	go l.Pool.Exec(context.Background(), "INSERT INTO notes VALUES ($1)", text)
}

func (l Log) Rotate(ctx context.Context) {
	if tx, err := l.Pool.Begin(ctx); err == nil {
		tx.Commit(ctx)
	}
}
