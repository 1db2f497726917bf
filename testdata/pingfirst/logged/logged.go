package logged

import (
	"context"
	"errors"
	"log"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Logs(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg) // want `a failed Ping of this pool is only logged`
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		log.Print(err)
	}
	return pool, nil
}

func LogsAndReturnsIt(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg) // want `a failed Ping of this pool is only logged`
	if err != nil {
		return nil, err
	}
	if err = pool.Ping(ctx); err != nil {
		slog.Warn("no database", "err", err)
		return pool, nil
	}
	return pool, nil
}

func HelperLogs(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg) // want `a failed Ping of this pool is only logged`
	if err != nil {
		return nil, err
	}
	check(ctx, pool)
	return pool, nil
}

func LogsForHelper(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg) // want `a failed Ping of this pool is only logged`
	if err != nil {
		return nil, err
	}
	if err := probe(ctx, pool); err != nil {
		log.Print(err)
	}
	return pool, nil
}

func Exits(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		log.Fatal(err)
	}
	return pool, nil
}

func Panics(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		log.Print(err)
		panic("no database")
	}
	return pool, nil
}

func ReturnsAnother(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		log.Print(err)
		return nil, errors.New("no database")
	}
	return pool, nil
}

func Retries(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return nil, err
	}
	for {
		err := pool.Ping(ctx)
		if err == nil {
			break
		}
		log.Print(err)
	}
	return pool, nil
}

func TriesTwice(ctx context.Context, cfg *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		log.Print(err)
		if err := pool.Ping(ctx); err != nil {
			return nil, err
		}
	}
	return pool, nil
}

func probe(ctx context.Context, pool *pgxpool.Pool) error { return pool.Ping(ctx) }

func check(ctx context.Context, pool *pgxpool.Pool) {
	if err := pool.Ping(ctx); err != nil {
		log.Print(err)
	}
}
