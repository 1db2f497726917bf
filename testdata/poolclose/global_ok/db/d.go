package db

import (
	"context"
	"os"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgxpool"
)

var P atomic.Pointer[pgxpool.Pool]

func Init(ctx context.Context) error {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	P.Store(pool)
	return nil
}
func Shutdown() { P.Load().Close() }
