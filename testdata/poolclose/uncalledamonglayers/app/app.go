package app

import (
	"context"
	"example.com/testdata/poolclose/uncalledamonglayers/repo"
	"example.com/testdata/poolclose/uncalledamonglayers/svc"
	"github.com/jackc/pgx/v5/pgxpool"
	"net/http"
	"os"
)

type App struct {
	pool *pgxpool.Pool
	mux  *http.ServeMux
}

func New(ctx context.Context) (*App, error) {
	cfg, err := pgxpool.ParseConfig(os.Getenv("DSN"))
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	counters := repo.NewCounters(pool)
	service := svc.New(counters, counters)
	mux.HandleFunc("/count", service.Handle)
	return &App{pool, mux}, nil
}
func (a *App) Run(ctx context.Context) error    { return http.ListenAndServe(":0", a.mux) }
func (a *App) Close()                           { a.pool.Close() }
func (a *App) Health(ctx context.Context) error { return a.pool.Ping(ctx) }
