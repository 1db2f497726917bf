package db

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"
)

func Open() (*pgxpool.Pool, error) {
	return pgxpool.New(context.Background(), os.Getenv("DATABASE_URL"))
}

type Store struct{ pool *pgxpool.Pool }

type Closer interface{ Close() }

func NewStore() (*Store, error) {
	pool, err := Open()
	return &Store{pool}, err
}

func (s *Store) Close() { s.pool.Close() }

func Module() fx.Option { return fx.Module("db", fx.Provide(NewStore)) }
