package usecase

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"
)

type committing struct{}

func (committing) Discard(ctx context.Context, tx pgx.Tx, _ int64) error { return tx.Commit(ctx) }

func TestRun(t *testing.T) {
	if err := Run(t.Context(), nil, committing{}); err != nil {
		t.Fatal(err)
	}
}
