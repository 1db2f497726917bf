package service

import (
	"context"
	"database/sql"
	"errors"

	"example.com/testdata/errnorows/before57/store"
)

func Missing(ctx context.Context) bool {
	return errors.Is(store.Get(ctx, store.Open(ctx)), sql.ErrNoRows) // want `older than 5.7.0`
}
