package postgres

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"
)

type Store struct{ pool *pgxpool.Pool }

func New() (*Store, error) {
	pool, err := pgxpool.New(context.Background(), os.Getenv("DATABASE_URL"))
	return &Store{pool}, err
}

func (s *Store) Close() { s.pool.Close() }

var Module = fx.Module("postgres", fx.Provide(fx.Annotate(New)))
