package flows

import (
	"context"
	"database/sql"

	"example.com/testdata/errnorows/flows/store"
)

func Wrapped(ctx context.Context, s store.Store) bool {
	return s.Get(ctx) != sql.ErrNoRows // want `never equals sql.ErrNoRows`
}

func Reversed(ctx context.Context, s store.Store) bool {
	return sql.ErrNoRows == s.Get(ctx) // want `never equals sql.ErrNoRows`
}

func Aliased(ctx context.Context, s store.Store) bool {
	return s.Get(ctx) == store.ErrMissing // want `never equals sql.ErrNoRows`
}
