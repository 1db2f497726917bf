package wrapped

import (
	"context"
	"log"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"example.com/testdata/shutdownorder/wrapped/web"
)

type stopper interface{ Shutdown(context.Context) error }

type poolStopper struct{ pool *pgxpool.Pool }

func (p poolStopper) Shutdown(context.Context) error {
	p.pool.Close()
	return nil
}

func stopTogether(ctx context.Context, parts ...stopper) error {
	var all errgroup.Group
	for _, part := range parts {
		all.Go(func() error { return part.Shutdown(ctx) })
	}
	return all.Wait()
}

func stopInTurn(ctx context.Context, parts ...stopper) {
	for _, part := range parts {
		log.Print(part.Shutdown(ctx))
	}
}

type both struct {
	server *web.Server
	pool   *pgxpool.Pool
}

func (b both) Shutdown(ctx context.Context) error {
	defer b.pool.Close()
	return b.server.Shutdown(ctx)
}

type idle struct{ log *slog.Logger }

func (idle) Shutdown(context.Context) error { return nil }

func Drained(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close()
	server := web.New(web.Routes(pool))
	select {
	case <-ctx.Done():
	case err := <-server.Notify():
		log.Print(err)
	}
	_ = server.Shutdown(ctx)
}

func ClosedFirst(ctx context.Context, pool *pgxpool.Pool) {
	server := web.New(web.Routes(pool))
	select {
	case <-ctx.Done():
	case err := <-server.Notify():
		log.Print(err)
	}
	pool.Close() // want `before server.Shutdown`
	_ = server.Shutdown(ctx)
}

func Forced(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close() // want `stopped without waiting`
	server := web.New(web.Routes(pool))
	select {
	case <-ctx.Done():
	case err := <-server.Notify():
		log.Print(err)
	}
	_ = server.Close()
}

func NeverStopped(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close() // want `still runs`
	server := web.New(web.Routes(pool))
	select {
	case <-ctx.Done():
	case err := <-server.Notify():
		log.Print(err)
	}
}

func Runs(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close()
	log.Print(web.Run(ctx, web.Routes(pool)))
}

func RunNotAwaited(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close() // want `as soon as Shutdown starts`
	go func() { log.Print(web.Run(ctx, web.Routes(pool))) }()
	<-ctx.Done()
}

func RunAwaited(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close()
	ended := make(chan error)
	go func() { ended <- web.Run(ctx, web.Routes(pool)) }()
	<-ctx.Done()
	log.Print(<-ended)
}

func RunEndsMain(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close()
	ended := make(chan error)
	go func() { ended <- web.Run(ctx, web.Routes(pool)) }()
	log.Print(<-ended)
}

func PartsTogether(ctx context.Context, pool *pgxpool.Pool) {
	server := web.New(web.Routes(pool))
	select {
	case <-ctx.Done():
	case err := <-server.Notify():
		log.Print(err)
	}
	_ = stopTogether(ctx, server, poolStopper{pool}) // want `in a goroutine that does not wait`
}

func PartsInTurn(ctx context.Context, pool *pgxpool.Pool) {
	server := web.New(web.Routes(pool))
	select {
	case <-ctx.Done():
	case err := <-server.Notify():
		log.Print(err)
	}
	stopInTurn(ctx, server, poolStopper{pool})
}

func OnePartOrders(ctx context.Context, pool *pgxpool.Pool) {
	server := web.New(web.Routes(pool))
	select {
	case <-ctx.Done():
	case err := <-server.Notify():
		log.Print(err)
	}
	_ = stopTogether(ctx, both{server, pool}, idle{})
}
