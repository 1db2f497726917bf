package domains

import (
	"context"
	"time"

	"example.com/shop/resolver"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Verifier interface{ Verify(host string) error }

type Service struct {
	Pool     *pgxpool.Pool
	Verifier Verifier
}

func New(pool *pgxpool.Pool) Service { return Service{pool, resolver.DNS{}} }

func (s Service) Add(ctx context.Context, host string) error {
	return pgx.BeginFunc(ctx, s.Pool, func(pgx.Tx) error {
		time.Sleep(time.Second)
		if err := resolver.Check(host); err != nil {
			return err
		}
		return s.Verifier.Verify(host)
	})
}
