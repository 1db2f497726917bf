package main

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"

	"example.com/testdata/poolping/health/store"
	"example.com/testdata/poolping/health/web"
)

func open() (*pgxpool.Pool, error) {
	return pgxpool.New(context.Background(), os.Getenv("DATABASE_URL"))
}

func main() {
	fx.New(
		fx.Provide(open, web.NewHandler, web.Router),
		fx.Provide(fx.Annotate(store.New, fx.As(new(store.Repository))), fx.Annotate(store.NewService, fx.As(fx.Self()), fx.As(new(web.Pinger)))),
		fx.Invoke(func(lc fx.Lifecycle, s *store.Service) { lc.Append(fx.StartHook(s.Ping)) }),
	).Run()
}
