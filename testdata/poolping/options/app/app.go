package app

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

type App struct{ pool *pgxpool.Pool }

type Option func(*App)

func WithPool(pool *pgxpool.Pool) Option { return func(a *App) { a.pool = pool } }

// WithDatabase makes the pool itself.
func WithDatabase(dsn string) Option {
	return func(a *App) { a.pool, _ = pgxpool.New(context.Background(), dsn) }
}

func New(opts ...Option) *App {
	a := &App{}
	for _, opt := range opts {
		opt(a)
	}
	return a
}

func (a *App) Run(ctx context.Context)         { _, _ = a.pool.Exec(ctx, "DELETE FROM jobs") }
func (a *App) Check(ctx context.Context) error { return a.pool.Ping(ctx) }
func (a *App) Close()                          { a.pool.Close() }
