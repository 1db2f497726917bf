package subtle

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func purge(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func ThroughCallee(ctx context.Context, pool *pgxpool.Pool) error {
	return purge(context.Background(), pool) // want `purge is given a background context instead of ctx`
}

func DerivedFromBackground(ctx context.Context, pool *pgxpool.Pool) error {
	short, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return pool.Ping(short) // want `pool\.Ping is given a background context instead of ctx`
}

func EnclosingParameter(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		_, err := tx.Exec(context.TODO(), "UPDATE accounts SET balance = 0") // want `tx\.Exec is given a background context instead of ctx`
		return err
	})
}

func BlankParameter(_ context.Context, pool *pgxpool.Pool) error {
	return pool.Ping(context.Background())
}
