package echoserver

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/labstack/echo/v4"
)

// Start returns when Shutdown starts, not when it ends.
func CloseAfterStart(ctx context.Context, pool *pgxpool.Pool, addr string) {
	e := echo.New()
	e.GET("/", func(c echo.Context) error { return pool.Ping(c.Request().Context()) })
	go func() {
		<-ctx.Done()
		_ = e.Shutdown(context.Background())
	}()
	_ = e.Start(addr)
	pool.Close() // want `as soon as Shutdown starts`
}

func CloseAfterShutdown(ctx context.Context, pool *pgxpool.Pool, addr string) {
	e := echo.New()
	e.GET("/", func(c echo.Context) error { return pool.Ping(c.Request().Context()) })
	go func() { _ = e.Start(addr) }()
	<-ctx.Done()
	_ = e.Shutdown(context.Background())
	pool.Close()
}

func ClosedByForce(ctx context.Context, pool *pgxpool.Pool, addr string) {
	e := echo.New()
	e.GET("/", func(c echo.Context) error { return pool.Ping(c.Request().Context()) })
	failed := make(chan error, 1)
	go func() { failed <- e.Start(addr) }()
	<-ctx.Done()
	_ = e.Close()
	<-failed
	pool.Close() // want `after the server was stopped without waiting`
}
