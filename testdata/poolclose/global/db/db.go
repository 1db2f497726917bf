package db

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

var Pool *pgxpool.Pool

func Open(ctx context.Context) (err error) {
	Pool, err = pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	return err
}

func Close() { Pool.Close() }
