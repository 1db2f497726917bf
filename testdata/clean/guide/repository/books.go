package repository

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/clean/guide/db"
)

var ErrNotFound = errors.New("no such book")

type Books struct{ queries *db.Queries }

func NewBooks(pool *pgxpool.Pool) *Books {
	return &Books{queries: db.New(pool)}
}

func (b *Books) Get(ctx context.Context, id int64) (db.Book, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	book, err := b.queries.GetBook(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		return db.Book{}, ErrNotFound
	}
	return book, err
}

func (b *Books) List(ctx context.Context) ([]db.Book, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return b.queries.ListBooks(ctx, 100)
}
