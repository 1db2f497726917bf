package main

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"
)

func open() (*pgxpool.Pool, error) { return pgxpool.New(context.Background(), "") }

func serve(lifecycle fx.Lifecycle, _ *pgxpool.Pool) {
	server := &http.Server{}
	lifecycle.Append(fx.Hook{
		OnStart: func(context.Context) error { go server.ListenAndServe(); return nil },
		OnStop:  server.Shutdown,
	})
}

// fx takes the signals, and gives its hooks a deadline.
func main() { fx.New(fx.Provide(open), fx.Invoke(serve)).Run() }
