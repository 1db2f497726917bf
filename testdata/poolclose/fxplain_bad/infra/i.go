package infra

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"
)

var Module = fx.Module("db", fx.Provide(func() (*pgxpool.Pool, error) { return pgxpool.New(context.Background(), os.Getenv("DATABASE_URL")) }), fx.Invoke(func(lc fx.Lifecycle, p *pgxpool.Pool) { lc.Append(fx.StartHook(p.Ping)) }))
