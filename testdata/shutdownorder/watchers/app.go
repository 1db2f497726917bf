package watchers

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

type App struct {
	pool         *pgxpool.Pool
	api, metrics *http.Server
}

func (a *App) MetricsLast(ctx context.Context) error {
	if err := a.api.Shutdown(ctx); err != nil {
		return err
	}
	a.pool.Close()
	return a.metrics.Shutdown(ctx)
}

func (a *App) APILast(ctx context.Context) error {
	if err := a.metrics.Shutdown(ctx); err != nil {
		return err
	}
	a.pool.Close() // want `the pool is closed`
	return a.api.Shutdown(ctx)
}
