package app

import (
	"context"

	"example.com/testdata/poolclose/closeonlylogs/store"
)

type App struct{ orders *store.Store }

func New(ctx context.Context, dsn string) (*App, error) {
	s, err := store.Open(ctx, dsn)
	if err != nil {
		return nil, err
	}
	return &App{orders: s}, nil
}

func (a *App) Shutdown() { a.orders.Close() }
