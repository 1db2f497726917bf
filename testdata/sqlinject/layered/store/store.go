// Package store is behind the interface of package app.
package store

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/sqlinject/layered/app"
)

type Store struct{ pool *pgxpool.Pool }

func New(pool *pgxpool.Pool) app.Books { return &Store{pool} }

func (s *Store) FindBooks(ctx context.Context, filter app.Filter) {
	sql := "SELECT id FROM books WHERE title = $1 ORDER BY "
	sql += filter.Sort // want `from a request .*\(see api/api.go:\d+\)`
	sql += " " + filter.Way
	s.pool.Exec(ctx, sql, filter.Title)
}

func (s *Store) ClearShelf(ctx context.Context, shelf string) {
	s.send(ctx, "DELETE FROM books WHERE shelf = "+shelf) // want `from a request`
}

func (s *Store) send(ctx context.Context, sql string, args ...any) { s.pool.Exec(ctx, sql, args...) }
