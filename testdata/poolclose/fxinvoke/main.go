package main

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxinvoke/postgres"
)

func closeOnStop(lc fx.Lifecycle, pool *pgxpool.Pool) {
	lc.Append(fx.Hook{OnStop: func(context.Context) error {
		pool.Close()
		return nil
	}})
}

func main() {
	fx.New(fx.Provide(postgres.NewPool), fx.Invoke(closeOnStop)).Run()
}
