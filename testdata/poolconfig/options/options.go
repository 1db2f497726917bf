package options

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Option func(*pgxpool.Config)

func WithMax(n int32) Option { return func(c *pgxpool.Config) { c.MaxConns = n } }

func All(options ...Option) Option {
	return func(c *pgxpool.Config) {
		for _, option := range options {
			option(c)
		}
	}
}

func InTime(ctx context.Context, dsn string, options ...Option) (*pgxpool.Pool, error) {
	c, _ := pgxpool.ParseConfig(dsn)
	for _, option := range options {
		option(c)
	}
	return pgxpool.NewWithConfig(ctx, c)
}

func Late(ctx context.Context, dsn string, options ...Option) (*pgxpool.Pool, error) {
	c, _ := pgxpool.ParseConfig(dsn)
	pool, err := pgxpool.NewWithConfig(ctx, c)
	for _, option := range options {
		option(c) // want `changing the config has no effect, since the pool was made on line 32`
	}
	return pool, err
}

func Lost(ctx context.Context, dsn string, options ...Option) (*pgxpool.Pool, error) {
	c, _ := pgxpool.ParseConfig(dsn) // want `tuned but never given to a constructor`
	for i := range options {
		options[i](c)
	}
	return pgxpool.New(ctx, dsn)
}

type Setter interface{ apply(*pgxpool.Config) }

type minimum int32

func (m minimum) apply(c *pgxpool.Config) { c.MinConns = int32(m) }

func LateSetters(ctx context.Context, dsn string, setters ...Setter) (*pgxpool.Pool, error) {
	c, _ := pgxpool.ParseConfig(dsn)
	pool, err := pgxpool.NewWithConfig(ctx, c)
	for _, setter := range setters {
		setter.apply(c) // want `has no effect`
	}
	return pool, err
}

type Observer func(string, *pgxpool.Config)

func Logging() Observer { return func(name string, c *pgxpool.Config) { log.Print(name, c.MaxConns) } }

func Observed(ctx context.Context, dsn string, observers ...Observer) (*pgxpool.Pool, error) {
	c, _ := pgxpool.ParseConfig(dsn)
	pool, err := pgxpool.NewWithConfig(ctx, c)
	for _, observe := range observers {
		observe("main", c)
	}
	return pool, err
}

// A callback is no option: it may make the pool.
func With(dsn string, use func(*pgxpool.Config) error) error {
	c, _ := pgxpool.ParseConfig(dsn)
	c.MaxConns = 2
	return use(c)
}
